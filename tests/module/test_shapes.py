"""Who pays in Wild Shape and under Polymorph, and who is paid back."""

import itertools

import pytest

from tests.standin import PLAYER_ONE, World, samples
from tests.standin.samples import sample_id

WILD_SHAPE = {"keep": ["class", "feats", "hp", "type"], "spellLists": ["subclass:moon"]}
POLYMORPH = {"keep": []}
HIT_DICE, USES, SLOTS = f"hd:{sample_id('Wizard')}", f"uses:{sample_id('Ki')}", "slot:spell1"
FULL = {HIT_DICE: 5, USES: 5, SLOTS: 4}
_numbers = itertools.count()


@pytest.fixture(scope="module")
def world():
    world = World()
    druid = samples.mira()
    druid["items"] += [samples.feature("Ki", uses=5)]
    world.add_actor(druid, owner=PLAYER_ONE)
    world.add_actor(
        samples.npc("Bear", cr=1, hp=34, dice="4d10", walk=40, items=[samples.feature("Roar", uses=1)])
    )
    world.add_actor(samples.dragon())
    return world


class Creature:
    """A fresh copy of an actor, with a token."""

    def __init__(self, table, source: str, *, linked: bool):
        self.table, self.name = table, f"Shifter {next(_numbers)}"
        table.js(
            """async ([source, name, actorLink]) => {
              const actor = await Actor.create({...game.actors.getName(source).toObject(), name});
              await canvas.scene.createEmbeddedDocuments("Token", [{name, actorId: actor.id, actorLink}]);
            }""",
            [source, self.name, linked],
        )

    def transform(self, settings: dict) -> None:
        script = "([name, how]) => standin.token(name).actor.transformInto(game.actors.getName('Bear'), how)"
        self.table.js(script, [self.name, settings])

    def revert(self, tab=None) -> None:
        (tab or self.table.gm).evaluate("name => standin.token(name).actor.revertOriginalForm()", self.name)
        self.table.gm.sync()

    def left(self) -> dict[str, int]:
        return {key: pool.left for key, pool in self.table.resources(self.name).pools.items()}

    def pay(self, pool: str, amount: int) -> dict:
        payment = {"actor": self.table.actor(self.name), "pool": pool, "amount": amount}
        payment["receipt"] = f"receipt{next(_numbers)}"
        self.table.deliver_twice("spend", **payment)
        return payment

    def pay_three_of_each(self) -> list[dict]:
        return [self.pay(pool, 3) for pool in FULL]

    def has(self, spent: int) -> bool:
        return self.left().items() >= {pool: full - spent for pool, full in FULL.items()}.items()


@pytest.fixture(params=[True, False], ids=["linked", "unlinked"])
def linked(request):
    return request.param


def refund(table, payments):
    for payment in payments:
        table.deliver_twice("refund", **payment, left=FULL[payment["pool"]] - 3)


def test_a_druid_keeps_what_it_paid_in_wild_shape_and_is_paid_back_afterwards(table, linked):
    druid = Creature(table, "Mira", linked=linked)
    druid.transform(WILD_SHAPE)
    payments = druid.pay_three_of_each()
    assert table.js("name => standin.token(name).actor.system.attributes.hd.value", druid.name) == 2
    assert druid.has(spent=3)
    druid.revert()
    assert druid.has(spent=3)
    assert table.deliver("spend", **payments[0])["status"] == "already"
    refund(table, payments)
    assert druid.has(spent=0)


def test_a_refund_in_a_shape_taken_since_outlasts_it(table, linked):
    druid = Creature(table, "Mira", linked=linked)
    payments = druid.pay_three_of_each()
    druid.transform(WILD_SHAPE)
    druid.transform(WILD_SHAPE)
    refund(table, payments)
    assert druid.has(spent=0)
    druid.revert()
    assert druid.has(spent=0)


def test_a_shape_that_a_player_left_in_the_sidebar_is_not_the_one_paid_back(table):
    druid = Creature(table, "Mira", linked=True)
    druid.transform(WILD_SHAPE)
    payments = druid.pay_three_of_each()
    druid.revert(table.open(PLAYER_ONE))
    refund(table, payments)
    assert druid.has(spent=0)


def test_what_was_spent_on_the_shapes_own_sheet_cannot_be_spent_again(table):
    druid = Creature(table, "Mira", linked=True)
    druid.transform(WILD_SHAPE)
    table.js(
        """async name => {
          await standin.token(name).actor.items.getName('Ki').update({'system.uses.spent': 4}); }""",
        druid.name,
    )
    outcome = table.deliver("spend", actor=table.actor(druid.name), pool=USES, amount=2, receipt="twice")
    assert outcome == {"status": "stale", "left": 1}


@pytest.mark.parametrize(("source", "dice", "full"), [("Mira", HIT_DICE, 5), ("Dragon", "hd:npc", 19)])
def test_polymorph_pays_the_true_forms_hit_dice_and_the_beasts_own_uses(table, linked, source, dice, full):
    victim = Creature(table, source, linked=linked)
    victim.transform(POLYMORPH)
    assert {pool: left for pool, left in victim.left().items() if pool.startswith("hd:")} == {dice: full}
    victim.pay(dice, 3)
    victim.pay(f"uses:{sample_id('Roar')}", 1)
    victim.revert()
    assert victim.left()[dice] == full - 3
