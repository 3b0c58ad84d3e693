"""One line that says whether a fight has a way out, which means even odds or better."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from ....protocol.look import Verdict, WayOut
from ....rules.fields import ProcedureName
from ....rules.phrase import percent, say
from ....rules.plans import EVEN_ODDS
from .outlook import Outlook


def _verdict(way_out: WayOut, chance: Fraction, **more: Any) -> Verdict:
    return {"way_out": way_out, "text": say(f"look.verdict.{way_out}", chance=percent(chance), **more)}


def verdict(kind: ProcedureName, now: Mapping[ProcedureName, Outlook], spent: Outlook) -> Verdict:
    """It goes by the table's own procedure, and names the other only if its own has no way out."""
    fresh, late = now[kind], spent.with_everyone
    if min(late, fresh.with_everyone) >= EVEN_ODDS:
        return _verdict("always", late)
    if fresh.escape and fresh.escape >= EVEN_ODDS:
        return _verdict("in_time", fresh.escape, spent=percent(late))
    if fresh.with_everyone >= EVEN_ODDS:
        return _verdict("planned", fresh.with_everyone, spent=percent(late))
    if last_resort := fresh.planned.get("last_resort"):
        return _verdict("sacrifice", last_resort)
    for name, other in now.items():
        if other.with_everyone >= EVEN_ODDS:
            return _verdict("other", other.with_everyone, procedure=say(f"procedure.{name}"))
    return _verdict("none", fresh.with_everyone)
