"""Putting a contribution into play through dnd5e, and the concentration that it breaks."""

import pytest

from tests.standin import GM, PLAYER_ONE, Switches, sample_fight, samples
from tests.standin.samples import sample_id

from .test_sheets import item_of

FLAGS = "fight-or-flight"
STORES = """(name) => {
  const {system, items} = standin.token(name).actor.toObject();
  return [system, items.map((item) => item.system)];
}"""


@pytest.fixture(scope="module")
def world():
    world = sample_fight()
    mira = world.actor("Mira")
    for name in ("Slow", "Web", "Fog Cloud"):
        item_of(mira, name)["system"] |= {
            "properties": ["concentration"],
            "target": {"template": {"type": "cube"}},
        }
    [slow] = item_of(mira, "Slow")["system"]["activities"].values()
    slow |= {"type": "save", "save": {"ability": ["wis"]}, "effects": [{"_id": sample_id("Slowed")}]}
    step = item_of(mira, "Misty Step")["system"]
    [cast] = step["activities"].values()
    uses = {"targets": [{"type": "itemUses", "target": "", "value": "1"}]}
    free = {
        "_id": sample_id("Free"),
        "type": "forward",
        "name": "Free",
        "activity": {"id": cast["_id"]},
        "consumption": uses,
    }
    step["uses"]["max"], step["activities"][free["_id"]] = "1", free
    mira["items"].append(samples.feature("Nimble Escape"))
    return world


def use(table, name: str, receipt: str, level=None, *, secret=False) -> dict:
    resources = table.resources("Mira")
    feature = next(each.id for each in resources.features + resources.others if each.name == name)
    return {
        "actor": table.actor("Mira"),
        "feature": feature,
        "level": level,
        "secret": secret,
        "receipt": receipt,
    }


def cards(table, receipt: str) -> list[dict]:
    return [
        each for each in table.stored()["messages"] if each["flags"].get(FLAGS, {}).get("receipt") == receipt
    ]


def effects(table, token: str) -> list[str]:
    table.gm.sync()
    return table.js("name => standin.token(name).actor.effects.map(({name}) => name)", token)


def cast_from_the_sheet(table, name: str) -> None:
    """With its effect applied to a ghoul, as dnd5e's card does it."""
    table.js(
        """async (name) => {
          const {actor} = standin.token("Mira");
          const [activity] = actor.items.getName(name).system.activities;
          const flags = {dnd5e: {dependentOn: (await actor.beginConcentrating(activity)).uuid}};
          await standin.token("Ghoul 1").actor.createEmbeddedDocuments("ActiveEffect", [{name, flags}]);
        }""",
        name,
    )


@pytest.mark.parametrize(
    ("name", "level", "concentrating"),
    [
        ("Fog Cloud", 3, ["Concentrating: Fog Cloud"]),
        ("Wand of Web", 2, ["Concentrating: Web"]),
        ("Misty Step: Free", 2, []),
        ("Spell Scroll: Darkness", 2, []),
        ("Nimble Escape", None, []),
    ],
)
def test_it_is_used_once_for_nothing_and_can_be_withdrawn(table, name, level, concentrating):
    before, command = table.js(STORES, "Mira"), use(table, name, name, level)
    table.deliver_twice("use_feature", **command)
    [card] = cards(table, name)
    assert "consumeResource" not in card["content"]
    assert (table.js(STORES, "Mira"), effects(table, "Mira"), card["whisper"]) == (before, concentrating, [])
    if name == "Fog Cloud":
        assert card["system"]["spellLevel"] == 3
    table.deliver_twice("withdraw_feature", receipt=name)
    assert table.deliver("use_feature", **command) == {"status": "already"}
    assert (cards(table, name), effects(table, "Mira")) == ([], [])


def test_the_card_has_its_save_and_effects_and_nothing_of_the_gms(table, world):
    table.gm.target("Ghoul 2")
    table.js("() => { globalThis.ours = []; fof.onCardDrawn((_, card) => ours.push(card)); }")
    table.deliver("use_feature", **use(table, "Slow", "slow", 3, secret=True))
    [card] = cards(table, "slow")
    assert 'data-ability="wis"' in card["content"]
    assert card["system"]["effects"] == [f".ActiveEffect.{sample_id('Slowed')}"]
    assert "Ghoul" not in str(card)
    assert table.js("ours") == []
    assert world.user_id(GM) in card["whisper"]
    assert world.user_id(PLAYER_ONE) not in card["whisper"]
    table.deliver("withdraw_feature", receipt="slow")


def test_a_try_that_is_stopped_or_cut_short_leaves_one_card_and_one_concentration(table):
    command = use(table, "Slow", "cut", 3)
    table.js("() => void Hooks.once('preCreateChatMessage', () => false)")
    assert table.deliver("use_feature", **command)["status"] == "refused"
    assert effects(table, "Mira") == []
    flags = {FLAGS: {"receipt": "cut"}}
    table.gm.add_effect("Mira", samples.effect("Left over", statuses=["concentrating"], flags=flags))
    table.js("() => void Hooks.once('preUpdateActor', () => false)")
    assert table.deliver("use_feature", **command)["status"] == "applied"
    assert table.deliver("use_feature", **command)["status"] == "already"
    assert (len(cards(table, "cut")), effects(table, "Mira")) == (1, ["Concentrating: Slow"])
    table.deliver("withdraw_feature", receipt="cut")
    assert table.deliver("use_feature", **command | {"feature": "sold", "receipt": "sold"}) == {
        "status": "gone"
    }


def test_concentration_ends_with_all_that_depends_on_it_and_comes_back(table):
    actor = table.actor("Mira")
    assert table.deliver("read_concentration", actor=actor)["concentration"] is None
    cast_from_the_sheet(table, "Slow")
    held = {
        "actor": actor,
        "concentration": table.deliver("read_concentration", actor=actor)["concentration"],
    }
    assert (held["concentration"]["name"], held["concentration"]["more"]) == ("Slow", False)
    assert table.deliver("end_concentration", **held)["status"] == "applied"
    assert (effects(table, "Mira"), effects(table, "Ghoul 1")) == ([], [])
    table.deliver("use_feature", **use(table, "Fog Cloud", "fog", 1))
    assert table.deliver("end_concentration", **held)["status"] == "already"
    assert table.deliver("resume_concentration", **held)["status"] == "stale"
    table.deliver("withdraw_feature", receipt="fog")
    table.deliver_twice("resume_concentration", **held)
    assert (effects(table, "Mira"), effects(table, "Ghoul 1")) == (["Concentrating: Slow"], ["Slow"])
    table.deliver("end_concentration", **held)


def test_a_card_that_loses_our_flag_is_reported_and_charges_nothing(start, world):
    table = start(world, switches=Switches(use_keeps_flags=False))
    before = table.js(STORES, "Mira")
    assert table.deliver("use_feature", **use(table, "Slow", "bare", 3))["status"] == "refused"
    assert (table.js(STORES, "Mira"), effects(table, "Mira")) == (before, [])
