"""The readable report of a result: modifiers side by side, odds, warnings, dice and the outcome."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rich import box
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from ...encounter_file.warnings import warnings
from ...rules.chances import bonus_needed
from ...rules.contest import Contest, Pairing, Rolled
from ...rules.creatures import Standing
from ...rules.encounter import Creature
from ...rules.group_check import Check, GroupCheck
from ...rules.modifiers import Modifier
from ...rules.outcomes import ESCAPES, OUTCOMES, outcome
from ...rules.phrase import percent, say, signed
from ...rules.result import Result
from ...text.words import word
from ..console.terminal import plain

BAR_WIDTH = 40
_PLACES = {
    "enclosed": "No room to fly: all go on foot.",
    "underwater": "Underwater: those who cannot swim move at half speed.",
}
_GOOD = ESCAPES | {"unopposed", "retreat", "escape", "stayers_escape"}


def report(result: Result) -> RenderableType:
    """Print it with `terminal.show`."""
    return page(_sections(result))


def page(sections: Iterable[Sequence[RenderableType]]) -> RenderableType:
    return Group(*[line for section in sections if section for line in (*section, Text())])


def heading(procedure: Contest | GroupCheck) -> list[Text]:
    title = f"{_label('procedure', procedure.encounter.procedure)}: {procedure.fleeing.force.name}"
    if procedure.opponents:
        title += f" fleeing from {word([other.force.name for other in procedure.opponents])}"
    place = _PLACES.get(procedure.encounter.place)
    return [
        plain(title, "bold"),
        *([plain(place)] if place else []),
        *_mended(procedure),
        *_left_out(procedure),
    ]


def warning_lines(procedure: Contest | GroupCheck) -> list[Text]:
    return [plain(f"Warning: {warning}", "yellow") for warning in warnings(procedure)]


def _sections(result: Result) -> Iterator[Sequence[RenderableType]]:
    procedure = result._procedure
    yield heading(procedure)
    if result.odds and isinstance(procedure, Contest):
        yield from ([_modifiers(pairing)] for pairing in procedure.pairings)
        yield _contest_odds(procedure, result.odds)
    elif result.odds and isinstance(procedure, GroupCheck):
        yield _terms(procedure)
        yield [_characters(procedure, result._checks)]
        yield [_bars({"retreat": result.odds["retreat"], "failure": 1 - result.odds["retreat"]})]
    yield warning_lines(procedure)

    if isinstance(procedure, Contest) and result._rolled:
        yield [_dice(procedure, result._rolled)]
    if result.outcome:
        verdict = _label("outcome", result.outcome)
        if result.passed is not None:
            verdict += f": {result.passed} of {len(result._checks)} passed"
        then = [_label("then", result.outcome)]
        if result.stayers:
            then.append(_label("stayers", result.stayers))
        yield [plain(verdict, f"bold {_colour(result.outcome)}"), *map(plain, then)]


def _label(group: str, name: str) -> str:
    return word(say(f"{group}.{name}"))


def _colour(name: str) -> str:
    return "green" if name in _GOOD else "yellow" if name == "tie" else "red"


def names(creatures: Iterable[Creature]) -> str:
    return word([creature.name for creature in creatures for _ in range(creature.count)])


def ruled_table(*headers: str, numbers: tuple[int, ...] = ()) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for place, header in enumerate(headers):
        table.add_column(plain(header), justify="right" if place in numbers else "left", overflow="fold")
    return table


def mending(before: Creature, after: Creature) -> str:
    """What has changed, or nothing."""
    up = after.hit_points[0] > before.hit_points[0]
    ended = [
        each
        for each in before.conditions
        if each not in after.conditions and not (up and each == "unconscious")
    ]
    changes = ["back on 1 hit point"] * up + [f"no longer {' or '.join(ended)}"] * bool(ended)
    return f"{before.name} is {' and '.join(changes)}" if changes else ""


def _members(procedure: Contest | GroupCheck) -> list[Standing]:
    return [member for each in (procedure.fleeing, *procedure.opponents) for member in each.members]


def _mended(procedure: Contest | GroupCheck) -> list[Text]:
    changes = (mending(each.unmended, each.creature) for each in _members(procedure) if each.unmended)
    return [plain(f"Before the dice, {change}.") for change in changes if change]


def _left_out(procedure: Contest | GroupCheck) -> list[Text]:
    up = {id(each.unmended) for each in _members(procedure)}
    everyone = (each for force in procedure.encounter.forces for each in force.creatures)
    groups = {
        "Not counted (down or excluded)": [
            each for each in everyone if not each.counted and id(each) not in up
        ]
    }
    if isinstance(procedure, GroupCheck):
        members = procedure.fleeing.members
        groups["Helpless, so making no check"] = [
            m.creature for m in members if m.helpless and m.creature.level
        ]
    return [plain(f"{why}: {names(who)}", "dim") for why, who in groups.items() if who]


def _modifiers(pairing: Pairing) -> Table:
    flight, fight = pairing.flight, pairing.fight
    table = ruled_table(
        "", "", f"Flight: {flight.muster.force.name}", "", f"Fight: {pairing.against}", numbers=(1, 3)
    )
    table.expand = True
    table.columns[2].ratio = table.columns[4].ratio = 1
    for ours, theirs in zip(flight.modifiers, fight.modifiers, strict=True):
        table.add_row(plain(word(ours.label)), *_cells(ours), *_cells(theirs))
    total = _label("modifier", "total")
    table.add_row(total, str(signed(flight.total)), "", str(signed(fight.total)), "", style="bold")
    return table


def _cells(modifier: Modifier) -> tuple[Text, Text]:
    value = modifier.value
    reason = plain(word(modifier.reason), "" if value else "dim")
    if modifier.override is not None:
        reason = plain(f"Set by the GM, in place of {signed(modifier.detected)}. ").append(reason)
    if modifier.creatures:
        reason.append("\n").append(plain(f"({names(modifier.creatures)})", "cyan"))
    return plain(str(signed(value)), "green" if value > 0 else "red" if value else "dim"), reason


def _contest_odds(contest: Contest, odds: dict[str, Fraction]) -> list[RenderableType]:
    shown: dict[str, Fraction] = {name: odds[name] for name in reversed(OUTCOMES)}
    shown["escape"] = odds["flight_critical"] + odds["flight_success"]
    if contest.sacrifice.creatures:
        shown["stayers_escape"] = odds["stayers_escape"]
    notes = [contest.why_disadvantage()] if contest.disadvantage else []
    if needed := bonus_needed(contest.leads):
        notes.append(say("hopeless.needed", bonus=signed(needed)))
    return [_bars(shown), *[plain(word(note)) for note in notes]]


@dataclass
class _Bar:
    chance: Fraction
    style: str

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width = min(BAR_WIDTH, options.max_width)
        filled = round(self.chance * width)
        # As with percentages, only the impossible is empty and only the certain is full.
        if 0 < self.chance < 1:
            filled = max(1, min(width - 1, filled))
        full, empty = "#." if options.ascii_only else "█·"
        yield Text.assemble((full * filled, self.style), (empty * (width - filled), "dim"))


def _bars(chances: dict[str, Fraction]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column()
    table.add_column(justify="right")
    for name, chance in chances.items():
        if name == "escape":  # a sum of the outcomes above it, and not one more of them
            table.add_row()
        table.add_row(_label("outcome", name), str(percent(chance)), _Bar(chance, _colour(name)))
    return table


def _faces(dice: list[int], kept: int) -> str:
    return str(kept) if len(dice) == 1 else f"{kept} (of {dice[0]} and {dice[1]})"


def _dice(contest: Contest, rolled: Rolled) -> Table:
    table = ruled_table("Roll", "Against", "Flight", "Fight", "Result")
    rolls = [("Flight", rolled.flight, 0), ("Who stayed", rolled.second_flight, contest.sacrifice.value)]
    for title, dice, without in rolls:
        if not dice:
            continue
        for pairing, fight_die, lead in zip(contest.pairings, rolled.fights, contest.leads, strict=True):
            name = outcome(min(dice), fight_die, lead - without, contest.encounter.settings)
            # The second roll only matters if it is a critical, so its other outcomes mean the same.
            stayers = "Get out" if name == "flight_critical" else "Lost"
            table.add_row(
                title,
                plain(pairing.against),
                _sum(dice, min(dice), pairing.flight.total - without),
                _sum([fight_die], fight_die, pairing.fight.total),
                _label("outcome", name) if dice is rolled.flight else stayers,
            )
    return table


def _sum(dice: list[int], kept: int, bonus: int) -> str:
    return f"{_faces(dice, kept)} {'-' if bonus < 0 else '+'} {abs(bonus)} = {kept + bonus}"


def _terms(check: GroupCheck) -> list[Text]:
    lines = [f"{word(check.why_dc())}."]
    if check.dc != check.detected_dc:
        lines.append(f"The GM sets it to DC {check.dc}.")
    lines.append(f"{check.needed} of {len(check.characters)} must pass.")
    return [plain(line) for line in lines]


def _characters(group: GroupCheck, checks: list[Check]) -> Table:
    table = ruled_table(
        "Character", "Bonus", "Chance", *(["Check", "Result"] if checks else []), numbers=(1, 2)
    )
    for place, character in enumerate(group.characters):
        name = f"{character.name} (advantage)" if character.forgoes_defence else character.name
        row = [
            plain(name),
            *(plain(str(each)) for each in (signed(character.check_bonus), percent(group.chance(character)))),
        ]
        if checks:
            check = checks[place]
            row.append(plain(_sum(check.dice, max(check.dice), character.check_bonus)))
            row.append(plain("passes", "green") if check.passed else plain("fails", "red"))
        table.add_row(*row)
    return table
