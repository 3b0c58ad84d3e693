"""What we charge for each activity of the SRD's actors, against what dnd5e's own code charged."""

import gzip
import json
import os
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import pytest

from fight_or_flight.protocol.facts import Feature, Resources
from tests.sampling import sample
from tests.standin import World, read_actors

SRD = Path(os.environ.get("FOF_SRD_DIR", ""))
pytestmark = pytest.mark.skipif(not os.environ.get("FOF_SRD_DIR"), reason="FOF_SRD_DIR is not set")

Price = frozenset[tuple[str, int]]
ONCE_WRONG = (
    "Indomitable",
    "Hunting Trap",
    "Loathsome Limbs",
    "Rock",
    "Persistent Rage",
    "Pact of the Chain",
)
SLOT = ("slot", 1)
READ = "JSON.stringify(game.actors.map((actor) => fof.resourcesOf(actor)))"


def item_costs(item: dict, changes: dict) -> dict[str, int]:
    system, id_ = item["system"], item["_id"]
    if "system.quantity" in changes:
        if "system.uses.spent" not in changes:
            return {f"quantity:{id_}": system["quantity"] - changes["system.quantity"]}
        return {f"uses:{id_}": int(system["uses"]["max"]) - (system["uses"].get("spent") or 0)}
    costs = {}
    for path, spent in changes.items():
        match path.split("."):
            case ["system", "uses", "spent"]:
                pool, before = f"uses:{id_}", system["uses"]
            case ["system", "activities", activity, "uses", "spent"]:
                pool, before = f"activity:{id_}.{activity}", system["activities"][activity]["uses"]
            case _:
                pool, before = f"hd:{id_}", system["hd"]
        costs[pool] = spent - (before.get("spent") or 0)
    return costs


def actor_costs(actor: dict, item: dict, changes: dict) -> dict[str, int]:
    costs = {}
    for path, value in changes.items():
        _, group, name, field = path.split(".")
        before = actor["system"][group][name]
        if group == "spells":
            taken = before["value"] - value
            costs["slot" if item["type"] == "spell" else f"slot:{name}"] = taken
        else:
            spent = before["spent"] if "spent" in before else before["max"] - before["value"]
            costs[f"attribute:{group}.{name}.value"] = (
                value - spent if field == "spent" else before["value"] - value
            )
    return costs


def charged(actor: dict, row: dict) -> Price:
    """dnd5e's updates, as amounts from our pools. Any slot can pay for a spell."""
    items = {item["_id"]: item for item in actor["items"]}
    last_one = {id_: {"system.quantity": 0, "system.uses.spent": 0} for id_ in row["deletes"]}
    costs = actor_costs(actor, items[row["item"]], row["actor_update"])
    for id_, changes in (row["item_updates"] | last_one).items():
        costs |= item_costs(items[id_], changes)
    return frozenset((pool, amount) for pool, amount in costs.items() if amount)


def price(way: Feature) -> Price:
    return frozenset([*((cost.pool, cost.amount) for cost in way.costs), *[SLOT] * way.needs_slot])


@dataclass
class Case:
    item: dict
    activity: dict
    theirs: Price | None  # None if dnd5e refused
    concentration: bool
    ways: list[Feature]

    @property
    def agrees(self) -> bool:
        own = [way for way in self.ways if way.id.split(".")[1:2] == [self.activity["_id"]]]
        if self.theirs is None:
            return not any(way.costs for way in own)
        # Activities with one price are listed once, and an item that has no cost at all is listed whole.
        alike = own or self.ways
        if not self.theirs:
            return not any(price(way) for way in own or [way for way in alike if "." not in way.id])
        return any(price(way) == self.theirs and not way.by_hand for way in alike) and all(
            way.concentration == self.concentration for way in own
        )

    @property
    def difference(self) -> str | None:
        """Why we do otherwise. None if there is no good reason."""
        system = self.item["system"]
        gives_back = any(
            str(target["value"]).startswith(("-", "0 -"))
            for target in self.activity["consumption"]["targets"]
        )
        if gives_back and any(way.by_hand for way in self.ways):
            return "It gives something back, which we cannot undo, so it is left to its owner."
        if system.get("type", {}).get("value") == "food" and not self.ways:
            return "Food is never listed."
        unticked = not system.get("prepared", system.get("preparation", {}).get("prepared"))
        if self.item["type"] == "spell" and unticked and not self.ways:
            return "The spell is not prepared, which dnd5e does not check."
        return None


def cases(actor: dict, rows: list[dict], resources: Resources):
    items = {item["_id"]: item for item in actor["items"]}
    for row in rows:
        item = items[row["item"]]
        theirs = None if "refused" in row else charged(actor, row)
        ways = [way for way in resources.features if way.id.split(".")[0] == row["item"]]
        yield Case(item, item["system"]["activities"][row["activity"]], theirs, row["concentration"], ways)


def origin(actor: dict) -> str:
    return actor["_stats"]["exportSource"]["uuid"]


def test_we_charge_what_dnd5e_charges_or_know_why_not(start):
    rows = defaultdict(list)
    for line in gzip.decompress((SRD / "activity-costs.jsonl.gz").read_bytes()).splitlines():
        row = json.loads(line)
        rows[row["actor"]].append(row)
    assert sum(map(len, rows.values())) == 1683
    packs = ("monsters-2014", "heroes-2014", "actors-2024")
    every = [one for pack in packs for one in read_actors(SRD / f"{pack}.jsonl.gz") if origin(one) in rows]
    chosen = {origin(actor) for actor in sample(every, 25)}
    for name in ONCE_WRONG:
        chosen.add(
            next(origin(actor) for actor in every if any(row["name"] == name for row in rows[origin(actor)]))
        )
    actors, world = [actor for actor in every if origin(actor) in chosen], World()
    for actor in actors:
        world.add_actor(actor)
    table = start(world)
    found = [
        case
        for actor, read in zip(actors, json.loads(table.js(READ)), strict=True)
        for case in cases(actor, rows[origin(actor)], Resources.model_validate(read))
    ]
    differing = [case for case in found if not case.agrees]
    assert [(case.item["name"], case.theirs, case.ways) for case in differing if not case.difference] == []
    assert len(differing) < len(found) / 5
    table.check_errors()
