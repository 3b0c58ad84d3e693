from dataclasses import replace

from fight_or_flight.protocol.facts import Cost, Feature, Pool, Resources
from fight_or_flight.systems.dnd5e.chase import Chase, Foe
from fight_or_flight.systems.dnd5e.means import DOWN, Patient, kit_of
from fight_or_flight.systems.dnd5e.prices import prices

CHASE = Chase(frozenset(), pursuing=False, edition=2024)
FALLEN = (Patient("tor", "Tor", frozenset({DOWN})),)


def uses(*features):
    """Each by its name, and aimed at the fallen if it mends."""
    pools = {"focus": Pool(kind="uses", left=5, recovery="short_rest")}
    pools |= {f"slot{n}": Pool(kind="slot", left=1, level=n, recovery="long_rest") for n in (3, 5)}
    return {
        each.name: replace(each.uses[0], patients=FALLEN if each.help.mends else ())
        for each in kit_of(Resources(pools=pools, features=features)).helpful
    }


def spell(name, level):
    return Feature(id=name, name=name, spell_level=level, needs_slot=True)


def test_a_focus_point_costs_the_same_whatever_it_buys():
    names = ("Patient Defense", "Step of the Wind")
    monk = uses(*(Feature(id=name, name=name, costs=(Cost(pool="focus", amount=1),)) for name in names))
    assert prices({"monk": monk}, CHASE, 1) == {"monk": {"Patient Defense": 1, "Step of the Wind": 1}}


def test_a_rescue_falls_to_the_cheapest_healer_and_leaves_the_other_free():
    party = {
        "bard": uses(spell("Mass Cure Wounds", 5), spell("Slow", 3)),
        "cleric": uses(spell("Mass Healing Word", 3), spell("Slow", 3)),
    }
    assert prices(party, CHASE, 1) == {
        "bard": {"Mass Cure Wounds": 5, "Slow": 3},
        "cleric": {"Mass Healing Word": 3, "Slow": 4.5},
    }


def test_sleep_grows_with_its_slot_only_in_the_2014_edition():
    [sleep] = uses(spell("Sleep", 1)).values()
    assert (sleep.level, sleep.idle_levels(2014), sleep.idle_levels(2024)) == (3, 0, 2)


def test_flight_is_a_poor_way_out_from_what_flies():
    mage = {"mage": uses(spell("Fly", 3))}
    chases = (replace(CHASE, foes=frozenset({Foe(flying=each)})) for each in (False, True))
    assert [prices(mage, each, 1)["mage"]["Fly"] for each in chases] == [3, 5]
