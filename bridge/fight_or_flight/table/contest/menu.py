"""How a creature's spells, features and items are laid out for choosing one. For the GM and players alike."""

from itertools import groupby

from ...protocol.prompts import Choice, PromptField, SelectOption
from ...rules.contributions import worth
from ...rules.phrase import Figure, Phrase, say, signed
from ...rules.settings import Settings
from ...systems.dnd5e.means import Kit, Means, Use
from ..prompts.fields import number, rich_select, select, text, when, worded

SOMETHING_ELSE = "other"
BONUS_RANGE = (-100, 100)
BEST_SHOWN = 3


def price(use: Use) -> Phrase:
    pool = use.pool
    if pool is None:
        return say("price.by_hand" if use.feature.by_hand else "price.free")
    if pool.kind == "points":
        return say("price.pool", amount=pool.price, pool=pool.name, left=pool.left)
    if use.feature.needs_slot:
        return say(f"price.{pool.kind}", level=pool.level, left=pool.left)
    amount = use.costs[0].amount
    if pool.name and pool.name not in use.feature.name:
        return say("price.pool", amount=amount, pool=pool.name, left=pool.left)
    uses = pool.left // amount
    return say("price.uses", left=uses) if uses > 1 else say("price.last_use")


def scarcity(use: Use) -> list[Phrase]:
    """A warning, if this takes the last of something that will not be back by the next turn."""
    pool = use.pool
    cheap = use.help and "cheap" in use.help.traits
    if not pool or cheap or pool.recovery == "turn" or pool.left >= 2 * use.costs[-1].amount:
        return []
    if pool.kind == "points":
        return [price(use)]
    return [say("price.last_slot", level=pool.level) if use.feature.needs_slot else say("price.last_use")]


def notes(use: Use) -> list[Phrase]:
    """What it does besides give its bonus."""
    found = []
    for ill, group in groupby(use.patients, lambda each: each.ill):
        patients = list(group)
        alone = ill == "held" and all(each.is_user for each in patients)
        found.append(say("mend.own" if alone else f"mend.{ill}", name=[each.name for each in patients]))
    return found + [say("mend.ends", spell=use.ends)] * bool(use.ends)


def _purpose(means: Means) -> list[Phrase]:
    assert means.help is not None
    return ([] if means.patients else [say(f"how.{means.help.how}")]) + notes(means.uses[0])


def _gain(use: Use, rules: Settings) -> Figure | str:
    return signed(worth(use.contribution, rules)) if use.contribution else "?"


def best_rows(best: list[Means], rules: Settings) -> tuple[list[Choice], list[PromptField]]:
    """One button for each, with a select where there are several ways to pay."""
    choices: list[Choice] = []
    fields = []
    for index, means in enumerate(best):
        name, first, how = f"use{index}", means.uses[0], say("plain", text=_purpose(means))
        row: Choice = {"id": name, "label": say("plain", text=means.name), "figure": _gain(first, rules)}
        if len(means.uses) == 1:
            row["detail"] = say("way_to_help.feature", name=how, price=price(first))
        else:
            row["detail"], row["field"] = how, name
            options: list[SelectOption] = [
                {"value": use.id, "label": price(use), "figure": _gain(use, rules)} for use in means.uses
            ]
            fields.append(rich_select(name, options, label=say("field.paid_with", name=means.name)))
        choices.append(row)
    return choices, fields


def _option(means: Means, use: Use, rules: Settings) -> SelectOption:
    label = say("way_to_help.feature", name=means.name, price=[*notes(use), price(use)])
    if means.help:
        return {"value": use.id, "label": label, "group": say("group.helps"), "figure": _gain(use, rules)}
    return {"value": use.id, "label": label, "group": say("group.needs_yes")}


def search_fields(kit: Kit, rules: Settings, *, gm: bool) -> list[PromptField]:
    """All that it has, and a way to name something else."""
    options = [_option(means, use, rules) for means in kit.helpful + kit.rest for use in means.uses]
    options.append({"value": SOMETHING_ELSE, "label": say("way_to_help.other")})
    unpriced = [use.id for means in kit.rest for use in means.uses if not use.contribution]
    fields: list[PromptField] = [
        {**rich_select("what", options), "search": True},
        when(text("feature"), "what", SOMETHING_ELSE),
        when(select("kind", worded("kind", "other", "maneuver")), "what", SOMETHING_ELSE, *unpriced),
        when(number("degree", 1, 0, 9), "kind", "maneuver"),
        when(number("focus", 0, 0, 20), "kind", "maneuver"),
    ]
    return fields + [when(number("bonus", None, *BONUS_RANGE), "kind", "other")] * gm
