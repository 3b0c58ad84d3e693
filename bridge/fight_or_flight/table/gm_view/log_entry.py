"""A retreat's entry in the log: its panel, and the whole story with nobody hidden."""

from ...protocol.log import LogEntry
from ..aftermath import experience, price
from ..aftermath.costs import UNTOLD
from ..state.retreat import Retreat
from ..state.table import Table
from .panel import panel, unveiled_card


def log_entry(table: Table, retreat: Retreat) -> LogEntry:
    told, paid = unveiled_card(table, retreat), retreat.aftermath.price
    story = [told["story"], *told["account"]] if "story" in told else []
    if paid and paid.draw and not paid.draw.shown:
        story = [line for line in story if UNTOLD not in line["args"].values()]
        story += price.drawn(paid.draw)
    # The first line only says what such an outcome means.
    details = told["lines"][1:] + (experience.worth(table, retreat) if retreat.left_fight else [])
    return {**panel(table, retreat), "story": story, "details": details}
