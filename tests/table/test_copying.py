"""A retreat's copies share its frozen encounter, but nothing that the machine changes."""

from fight_or_flight.table.copying import copy_retreat, retreat_differs
from fight_or_flight.table.retreat import Frozen


def test_a_change_to_a_copy_is_seen_and_leaves_the_original_alone(table):
    table.do("open")
    table.roll(20, 1)
    before = table.retreat
    stored, after = before.model_dump_json(), copy_retreat(before)
    assert after.scene.encounter is before.scene.encounter
    assert after.scene.contest.leads and not retreat_differs(after, before)
    after.scene.members["Token.mira"] = after.scene.members["Token.mira"].now("gone")
    assert retreat_differs(after, before)
    assert before.model_dump_json() == stored


def test_another_encounter_is_a_change(table):
    table.do("open")
    table.roll(20, 1)
    before = table.retreat
    after = copy_retreat(before)
    after.frozen = Frozen(
        **dict(before.scene) | {"encounter": before.scene.encounter.model_copy(update={"dc": 7})}
    )
    assert retreat_differs(after, before)
