"""The fight that a look is about, as a table that is only ever in memory."""

from dataclasses import replace

from ....protocol.facts import Resources
from ....protocol.look import AskLook
from ....protocol.refusal import Refusal
from ....protocol.snapshot import CreatureFacts, Ground, Snapshot
from ....rules import limits
from ....rules.phrase import say
from ....systems.dnd5e.leaning import leaning
from ...forces.lineup import Lineup
from ...state.combat import ASIDE, Combat
from ...state.table import Table


def table_for(asked: AskLook) -> Table:
    """Its first round. Whoever is hidden while the GM prepares will be in sight by then."""
    if sum(each.count for each in (*asked.party, *asked.foes)) > limits.CREATURES:
        raise Refusal("limit", say("error.limit.creatures", limit=limits.CREATURES))
    combat, creatures = Combat(id="look"), list[CreatureFacts]()
    for force, entrants in (("party", asked.party), ("enemies", asked.foes)):
        for facts in (each.creature for each in entrants for _ in range(each.count)):
            key = f"Copy.{len(creatures)}" if facts.key in combat.places else facts.key
            combat.places[key] = ASIDE if leaning(facts) == "summon" else force
            creatures.append(facts.model_copy(update={"key": key, "combatant": None, "hidden": False}))
    snapshot = Snapshot(combat=combat.id, ground=asked.ground, round=1, order=[], creatures=creatures)
    return Table(combat, {}, asked.world, snapshot, asked.by_actor())


def on_ground(table: Table, ground: Ground) -> Table:
    return replace(table, snapshot=table.seen.model_copy(update={"ground": ground}))


def could_be_down(party: Lineup) -> list[CreatureFacts]:
    """The characters, frailest first. There are none if one is down already, or if nobody else could run."""
    characters = [each for each in party.own.force.creatures if each.level]
    standing = [party.table.facts[each.id] for each in characters if each.counted]
    if len(standing) < 2 or any(each.down for each in characters):
        return []
    return sorted(standing, key=lambda each: each.hp)


def _used_up(resources: Resources) -> Resources:
    """What costs nothing is left, and so is what comes back within the fight."""
    pools = {
        id_: pool if pool.recovery == "turn" else pool.model_copy(update={"left": 0})
        for id_, pool in resources.pools.items()
    }
    features = tuple(each for each in resources.features if not each.by_hand)
    return resources.model_copy(update={"pools": pools, "features": features})


def spent(table: Table, down: str | None) -> Table:
    """The same fight, gone badly for the party."""
    creatures = [
        each.model_copy(update={"hp": 0, "statuses": (*each.statuses, "unconscious")})
        if each.key == down
        else each
        for each in table.seen.creatures
    ]
    return replace(
        table,
        snapshot=table.seen.model_copy(update={"creatures": creatures}),
        resources={actor: _used_up(each) for actor, each in table.resources.items()},
    )
