"""What the window has had to assume, each with a way to put it right."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial

from ...protocol.prompts import PromptField
from ...protocol.snapshot import CreatureFacts, Fact
from ...rules import limits
from ...rules.creatures import Standing
from ...rules.fields import SIZES
from ...rules.hints import Kind, wording
from ...rules.phrase import Phrase, say
from ...systems.dnd5e.leaning import leaning, may_be_pet_or_foe
from ..forces import moves
from ..forces.lineup import Lineup
from ..forces.roster import place
from ..prompts.fields import number, select, worded
from ..prompts.question import Offer, Question, Reply, choice
from ..state.combat import Overrides
from ..state.table import Table

# The overrides that stand in for each fact that the module may fail to read.
_STAND_INS: dict[Fact, tuple[str, ...]] = {
    "statuses": ("frightened", "inhibited"),
    "terrain": ("impeded",),
    "checks": ("check_bonus",),
}
_CRS = ("0", "1/8", "1/4", "1/2", *map(str, range(1, 31)))
_KINDS_OFFERED = 4  # the next ones come as these are answered
_FLAGS = ("frightened", "inhibited", "impeded", "legendary_actions")


def unknown(facts: CreatureFacts, given: Overrides | None) -> list[str]:
    """The overrides that the GM has yet to give for what could not be read."""
    wanted = [name for fact in facts.unknown for name in _STAND_INS.get(fact, (fact,))]
    return [name for name in dict.fromkeys(wanted) if given is None or getattr(given, name) is None]


def _field(table: Table, name: str) -> PromptField:
    label = say(f"fact.{name}", units=table.world.units)
    options: Mapping[str, str | Phrase]
    if name in _FLAGS:
        options = worded("answer", "yes", "no")
    elif name == "size":
        options = worded("size", *SIZES)
    elif name == "cr":
        options = {cr: cr for cr in _CRS}
    else:
        return number(name, None, -limits.NUMBER if name == "check_bonus" else 0, limits.NUMBER, label)
    return select(name, {"": say("answer.unknown"), **options}, label=label)


def _fill_in(table: Table, keys: list[str], reply: Reply) -> None:
    given: dict[str, object] = dict(reply.numbers)
    for name, text in reply.texts.items():
        if text:
            given[name] = text == "yes" if name in _FLAGS else float(Fraction(text)) if name == "cr" else text
    for key in keys:
        was = table.combat.overrides.get(key, Overrides())
        table.combat.overrides[key] = Overrides.model_validate(was.model_dump() | given)


def _unknown_offers(lineup: Lineup) -> Iterator[Offer]:
    """Alike creatures are asked about together."""
    table, alike = lineup.table, defaultdict(list)
    for key, creature in lineup.creatures.items():
        if not creature.excluded and (names := unknown(table.facts[key], table.combat.overrides.get(key))):
            alike[table.facts[key].kind or key, tuple(names)].append(key)
    for (_, missing), keys in alike.items():
        question = Question(
            f"{lineup.retreat.id}:unknown{keys[0]}:{len(missing)}",
            [choice("fill_in", primary=True)],
            text=[say("doubt.unknown", names=[lineup.creatures[key].name for key in keys])],
            fields=[_field(table, name) for name in missing],
            look="fix",
        )
        yield Offer(question, partial(_fill_in, table, keys))


def _put_on_land(table: Table, swimmers: list[Standing], _: Reply) -> None:
    for member in swimmers:
        table.combat.overrides.setdefault(member.creature.id, Overrides()).moving = member.land_way


def _invite(table: Table, keys: list[str], reply: Reply) -> None:
    for key in keys:
        if reply.choice != "leave_out":
            moves.invite(table, key, table.combat.homes["enemies" if reply.choice == "foes" else "party"])
        else:
            table.combat.invited[key] = False


def _nearby_offers(lineup: Lineup) -> Iterator[Offer]:
    table, alike = lineup.table, defaultdict(list)
    for key, facts in table.nearby.items():
        if key not in table.combat.invited:
            alike[facts.kind or key].append(key)
    for keys in list(alike.values())[:_KINDS_OFFERED]:
        line = say("doubt.nearby", names=[table.nearby[key].name for key in keys])
        choices = [choice("count"), choice("leave_out")]
        if leaning(table.nearby[keys[0]]) == "enemies":  # a stock horse is hostile too, so ask whose it is
            party, foes = (
                table.combat.forces[table.combat.homes[home]].title for home in ("party", "enemies")
            )
            choices[:1] = [
                choice("count", say("ui.add_to", force=party)),
                choice("foes", say("ui.add_to", force=foes)),
            ]
        question = Question(f"{lineup.retreat.id}:nearby{keys[0]}:0", choices, text=[line], look="fix")
        yield Offer(question, partial(_invite, table, keys))


def _settle_side(table: Table, keys: list[str], reply: Reply) -> None:
    table.combat.places |= dict.fromkeys(keys, table.combat.homes[reply.choice])


def _whose_offers(lineup: Lineup) -> Iterator[Offer]:
    """A hostile monster that a player owns may be a pet with a stock token, or a foe."""
    table, combat, alike = lineup.table, lineup.table.combat, defaultdict(list)
    for key, creature in lineup.creatures.items():
        facts = table.facts[key]
        if may_be_pet_or_foe(facts) and key not in combat.places and not facts.defeated and creature.counted:
            alike[facts.kind or key, facts.owners, place(table, key)].append(key)
    for (_, owners, force), keys in list(alike.items())[:_KINDS_OFFERED]:
        line = say(
            "doubt.whose",
            names=[table.facts[key].name for key in keys],
            players=[table.player_name(user) for user in owners],
            force=combat.forces[force].title,
        )
        choices = [choice(home, say(f"choice.whose_{home}")) for home in combat.homes]
        question = Question(f"{lineup.retreat.id}:whose{keys[0]}:0", choices, text=[line], look="fix")
        yield Offer(question, partial(_settle_side, table, keys))


def _take_back(lineup: Lineup, kind: Kind, _: Reply) -> None:
    del lineup.draft.assumed[kind]


def _assumed_offers(lineup: Lineup) -> Iterator[Offer]:
    for kind, keys in lineup.draft.assumed.items():
        if names := [lineup.creatures[key].name for key in keys if key in lineup.creatures]:
            had = (lineup.table.facts[key].statuses for key in keys if key in lineup.creatures)
            line = say("hint.assumed", change=wording(kind, names, had))
            question = Question(
                f"{lineup.retreat.id}:assumed{kind}:0", [choice("take_back")], text=[line], look="fix"
            )
            yield Offer(question, partial(_take_back, lineup, kind))


def offers(lineup: Lineup) -> Iterator[Offer]:
    yield from _assumed_offers(lineup)
    yield from _unknown_offers(lineup)
    yield from _whose_offers(lineup)
    yield from _nearby_offers(lineup)
    swimmers = [m for each in (lineup.own, *lineup.opponents) for m in each.members if m.assumed_swimming]
    if swimmers:
        line = say("doubt.swimming", names=[member.creature.name for member in swimmers])
        question = Question(f"{lineup.retreat.id}:land:0", [choice("on_land")], text=[line], look="fix")
        yield Offer(question, partial(_put_on_land, lineup.table, swimmers))
