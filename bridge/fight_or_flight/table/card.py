"""The card: the players' view of a retreat, and the only thing about it that is stored in Foundry.

It gives the enemy's modifiers without their reasons, and leaves out whoever is hidden.
"""

from collections.abc import Iterable
from hashlib import blake2b

from pydantic_core import to_json

from ..protocol.cards import Card, CardCheck, CardRoll, CardRow, CardSide
from ..protocol.commands import PutCard
from ..rules.contest import Side
from ..rules.phrase import Phrase, percent, say, signed
from . import fates, group, rolling
from .announcing import plain_card
from .retreat import Frozen, Party, Retreat, Runner
from .table import Table

_ABOUT_OURSELVES = ("frightened", "inhibited", "sacrifice", "special")
_BETRAY_A_CR = ("sacrifice", "special", "adjustment")  # shown as one sum, since Sacrifice is half a CR


def _names(scene: Frozen, keys: Iterable[str]) -> list[str | Phrase]:
    members = [scene.members[key] for key in keys]
    return [
        each.name if each.shown == "name" else say("name.nameless")
        for each in members
        if each.shown != "hidden"
    ]


def _naming(scene: Frozen, key: str, creatures: Iterable[str]) -> list[Phrase]:
    names = _names(scene, creatures)
    return [say(key, names=names)] if names else []


def _force(party: Party) -> str | Phrase:
    return party.name or say("name.unseen")


def _open_book(scene: Frozen, party: Party, side: Side) -> bool:
    """Whether Sacrifice can be shown by itself. A prisoner's CR is as secret as any foe's."""
    return party.players and all(scene.members[each.id].friend for each in side.modifiers.sacrifice.creatures)


def _rows(scene: Frozen, party: Party, side: Side) -> list[CardRow]:
    rows: list[CardRow] = []
    if party.players or scene.secrets.enemy_modifiers == "each":
        summed = () if _open_book(scene, party, side) else _BETRAY_A_CR
        for each in side.modifiers:
            if each.value and each.name not in summed:
                named = party.players and each.name in _ABOUT_OURSELVES
                names = _names(scene, (creature.id for creature in each.creatures)) if named else []
                rows.append(
                    {"label": say(f"modifier.{each.name}"), "value": signed(each.value), "names": names}
                )
        if rest := sum(each.value for each in side.modifiers if each.name in summed):
            rows.append({"label": say("modifier.other"), "value": signed(rest), "names": []})
    return rows


def _known(scene: Frozen, party: Party) -> bool:
    return party.players or scene.secrets.enemy_modifiers != "none"


def _side(scene: Frozen, party: Party, side: Side, roll: str, dice: list[int]) -> CardSide:
    public, known = scene.secrets.dice == "public", _known(scene, party)
    return {
        "name": _force(party),
        "roll": say(f"roll.{roll}"),
        "dice": dice if public else [],
        "modifier": f"{side.total:+d}" if known else None,
        "total": min(dice) + side.total if public and known else None,
        "rows": _rows(scene, party, side),
    }


def _contest(card: Card, retreat: Retreat) -> None:
    scene = retreat.scene
    contest = scene.contest
    dice = rolling.rolled(retreat, contest)
    own, public = scene.sides[0], scene.secrets.dice == "public"

    def roll(faces: list[int], party: Party, bonus: int) -> CardRoll:
        return {"faces": faces, "keep": "lowest", "bonus": bonus if _known(scene, party) else 0}

    opponents = zip(contest.pairings, scene.sides[1:], dice.fights, strict=True)
    seen = [(pairing, party, die) for pairing, party, die in opponents if party.name]
    # One die meets every opponent, so it carries a bonus only when that is the same against all.
    hardest = min((pairing.flight for pairing in contest.pairings), key=lambda flight: flight.total)
    bonuses = {pairing.flight.total for pairing, _, _ in seen} or {hardest.total}
    shared = len(bonuses) == 1
    rolls = [roll(dice.flight, own, min(bonuses) if shared else 0)]
    for pairing, party, die in seen:
        flight = _side(scene, own, pairing.flight, "flight", dice.flight)
        card["pairings"].append(
            {"flight": flight, "fight": _side(scene, party, pairing.fight, "fight", [die])}
        )
        rolls.append(roll([die], party, pairing.fight.total))
    if not seen:
        card["pairings"].append({"flight": _side(scene, own, hardest, "flight", dice.flight), "fight": None})
    stayers = _naming(scene, "card.stays", fates.with_role(retreat, "stays"))
    if dice.second_flight and stayers:
        # With a foe's bonus, the two Flight rolls would differ by half a CR.
        plain = shared and _open_book(scene, own, contest.pairings[0].flight)
        rolls.append(roll(dice.second_flight, own, min(bonuses) - contest.sacrifice.value if plain else 0))
    card["rolls"] = rolls if public else []

    lines = card["lines"]
    if contest.disadvantage:
        lines.append(contest.why_disadvantage())
    if scene.secrets.odds:
        lines.append(say("card.odds", chance=percent(contest.escape)))
    for key, pledge in rolling.pledges(retreat).items():
        if scene.members[key].owners and (names := _names(scene, [key])):
            lines.append(say("card.contributes", names=names, feature=pledge.name))
    if stayers:
        lines += stayers
        if dice.second_flight and public:
            lines.append(say("card.second_flight", dice=[str(face) for face in dice.second_flight]))
        if retreat.stayers:
            lines.append(say(f"stayers.{retreat.stayers}"))


def _total_known(scene: Frozen, runner: Runner) -> bool:
    return bool(scene.members[runner.key].owners) or _known(scene, scene.sides[0])


def _check(retreat: Retreat, runner: Runner, dc: int) -> CardCheck:
    scene, check = retreat.scene, runner.check
    [name] = _names(scene, [runner.key])
    if check is None:
        waiting = {None: "undecided", True: "defended", False: "advantage"}[runner.keeps_defence]
        how = say("check.out" if runner.out else f"check.{waiting}")
        return {
            "name": name,
            "state": "out" if runner.out else "waiting",
            "how": how,
            "line": "",
            "total": None,
        }
    if scene.secrets.dice != "public":
        return {"name": name, "state": "rolled", "how": check.how, "line": check.line, "total": None}
    passed = check.total >= dc
    return {
        "name": name,
        "state": "passed" if passed else "failed",
        "how": check.how,
        "line": check.line,
        "total": check.total if _total_known(scene, runner) else None,
    }


def _group_check(card: Card, retreat: Retreat) -> None:
    scene, dc = retreat.scene, group.dc(retreat)
    secrets, seen = scene.secrets, [runner for runner in retreat.runners if _names(scene, [runner.key])]
    card["checks"] = [_check(retreat, runner, dc) for runner in seen]
    if secrets.dice == "public":
        rolled = [r.check for r in seen if r.check and r.check.faces and _total_known(scene, r)]
        for check in sorted(rolled, key=lambda check: check.order):
            kept = max(check.faces) if check.keep == "highest" else min(check.faces)
            card["rolls"].append({"faces": check.faces, "keep": check.keep, "bonus": check.total - kept})
    counts = {"needed": group.needed(retreat), "of": sum(not runner.out for runner in retreat.runners)}
    if counts["of"] and len(seen) == len(retreat.runners):
        tally = say("card.passed", passed=group.passed(retreat), **counts)
        card["lines"].append(tally if secrets.dice == "public" else say("card.needed", **counts))
    if secrets.dc:
        card["lines"].append(say("card.dc", dc=dc))


def _aftermath(retreat: Retreat) -> list[Phrase]:
    scene, lines = retreat.scene, []
    if retreat.regroup:
        lines.append(say(f"regroup.{retreat.regroup}"))
    if retreat.escaped and retreat.down_settled:
        down = fates.with_role(retreat, "down")
        for key in down:
            if (carrier := scene.members[key].carrier) and (names := _names(scene, [key])):
                by = _names(scene, [carrier])
                lines.append(
                    say("card.carried", names=names, by=by) if by else say("card.carried_off", names=names)
                )
        lines += _naming(scene, "card.left", (key for key in down if not scene.members[key].carrier))
    if price := retreat.price:
        if price.hit_dice:
            lines.append(say("card.hit_dice", count=price.hit_dice))
        if price.note:
            lines.append(say("card.cost_note", text=price.note))
        if not (price.hit_dice or price.note or retreat.fates.keys() & set(fates.with_role(retreat, "runs"))):
            lines.append(say("card.no_cost"))
    for fate in ("injured", "captured", "killed"):
        lines += _naming(scene, f"card.{fate}", (key for key, each in retreat.fates.items() if each == fate))
    return lines


def ending(retreat: Retreat) -> str:
    """The key of the headline: the outcome, or what the party made of a failure."""
    return retreat.decision or retreat.outcome or ("abandoned" if retreat.void else "under_way")


def card(retreat: Retreat) -> Card:
    scene, how = retreat.scene, ending(retreat)
    made = plain_card(say("card.title", force=_force(scene.sides[0])), say(f"outcome.{how}"))
    made["void"] = retreat.void
    if retreat.outcome not in (None, "tie"):
        made["tone"] = "good" if retreat.escaped else "bad"
    made["lines"].append(say(f"then.{how}"))
    if retreat.procedure == "contest":
        made["lines"] += _naming(scene, "card.giver", [scene.giver] if scene.giver else [])
    if retreat.dice:
        _contest(made, retreat)
    elif retreat.runners:
        _group_check(made, retreat)
    made["lines"] += _aftermath(retreat)
    return made


def refresh(table: Table, retreat: Retreat) -> None:
    """One retreat is one card, sent again whenever what it says has changed."""
    if not retreat.on_record:
        return
    made = card(retreat)
    digest = blake2b(to_json(made), digest_size=8).hexdigest()
    if digest != retreat.card_digest:
        retreat.card_digest, retreat.card_revision = digest, retreat.card_revision + 1
        put = PutCard(
            id=retreat.id,
            retreat=retreat.id,
            revision=retreat.card_revision,
            create=not retreat.card_shown,
            card=made,
        )
        table.order(put, retreat)
