"""Who could be a loose end, and which of them are one without the GM's asking."""

from collections import Counter
from dataclasses import dataclass

from ...protocol.views import EndKind
from ...text.crowds import unnumbered
from ..aftermath.fates import are_monsters, got_away
from ..aftermath.lots import with_lot
from ..state.retreat import Retreat
from ..state.scene import Member


@dataclass
class Candidate:
    kind: EndKind
    creatures: list[str]
    by_default: bool


def _is_ours(retreat: Retreat, member: Member) -> bool:
    return bool(member.owners) or not are_monsters(retreat.scene)


def _kinds(retreat: Retreat) -> dict[str, EndKind]:
    """The dead are no loose end, and neither is a friend who got away."""
    members, after = retreat.scene.members, retreat.aftermath
    found: dict[str, EndKind] = {}
    if retreat.escaped:
        found |= {key: "escaped" for key in got_away(retreat) if not _is_ours(retreat, members[key])}
        behind = with_lot(retreat, "left") + (with_lot(retreat, "stayed") if after.stayers else [])
        found |= {key: "left" for key in behind if after.fates.get(key) != "killed"}
    for key, fate in after.fates.items():
        if fate == "captured":
            found[key] = "captive" if _is_ours(retreat, members[key]) else "prisoner"
    return found


def candidates(retreat: Retreat | None) -> dict[str, Candidate]:
    """By the key of each one's first creature. Alike creatures with the same fate are one."""
    if retreat is None or retreat.stage != "done" or retreat.void:
        return {}
    members = retreat.scene.members
    namesakes = Counter(unnumbered(each.name) for each in members.values())
    groups: dict[tuple[EndKind, str], Candidate] = {}
    for key, kind in _kinds(retreat).items():
        member, name = members[key], unnumbered(members[key].name)
        named = member.personal and name == member.name and namesakes[name] == 1
        # A nameless goblin who ran is no loose end, but one in the party's hands is.
        by_default = kind == "prisoner" or _is_ours(retreat, member) or (named and kind == "escaped")
        group = groups.setdefault((kind, key if member.owners else name), Candidate(kind, [], by_default))
        group.creatures.append(key)
    return {each.creatures[0]: each for each in groups.values()}
