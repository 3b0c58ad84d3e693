"""What the built-in history costs a player for each retreat, and whether a long one slows anything."""

from collections.abc import Callable
from random import Random
from statistics import median

from tests.standin import PLAYER_ONE, StandIn, Tab
from tests.standin.backup import Backup

from .browser import sample_world
from .figure import Figure, require
from .paint import times_to_paint
from .zipped import UNTIL, gm_from_zip, start_seconds, tab_mib

FIGHTS, PAST_RETREATS, STARTS, CLICK_TURNS = 12, 2_000, 15, 8
_SCRIPTS = "/modules/fight-or-flight/scripts"

# The foes get new names and the heroes other conditions, so that no two fights compress alike.
_NEW_FIGHT = """async ([names, afraid]) => {
    await game.combat?.delete();
    const foes = canvas.scene.tokens.filter(token => token.disposition < 0);
    await canvas.scene.updateEmbeddedDocuments("Token", foes.map(({id}, n) => ({_id: id, name: names[n]})));
    await standin.token(afraid).actor.toggleStatusEffect("frightened");
    const combat = await CONFIG.Combat.documentClass.create({scene: canvas.scene.id, active: true});
    await combat.createEmbeddedDocuments("Combatant", canvas.scene.tokens.map(({id, actorId}, n) =>
        ({tokenId: id, actorId, sceneId: canvas.scene.id, initiative: 1000 - n})));
    await combat.startCombat();
}"""
# The window is opened, the dice are rolled, and the GM answers the first question under the card.
_RETREAT = f"""async () => {{
    {UNTIL}
    const {{act, views}} = await import("{_SCRIPTS}/table/gm.mjs");
    const {{link}} = await import("{_SCRIPTS}/link/link.mjs");
    const combat = game.combat.id;
    await act(combat, {{do: "open"}});
    const {{prompts, window: {{retreat}}}} = views.get(combat);
    const {{id}} = prompts.find(({{choices}}) => choices.some(({{id}}) => id === "roll"));
    await act(combat, {{do: "answer", prompt: id, choice: "roll"}});
    await until(() => document.querySelector(`[data-message-id="${{retreat}}"] .fof-panel`));
    const panel = async () => (await link.request(id => ({{type: "ask_panel", id, retreat}}))).panel;
    const [question] = (await panel()).prompts;
    const values = Object.fromEntries(question.fields.map(({{name, value}}) => [name, value]));
    await act(combat, {{do: "answer", prompt: question.id, choice: question.choices[0].id, values}});
    // Each reply waits for the saves before it, so the writes are done once the pack stops changing.
    const pack = game.packs.get("world.fight-or-flight-history");
    const written = () => JSON.stringify(pack.map(each => each.flags));
    const roundTrip = {{type: "Macro", action: "get", operation: {{query: {{}}}}}};
    for (let quiet = 0, before; quiet < 10; before = written()) {{
        await panel();
        await game.socket.emitWithAck("modifyDocument", roundTrip);
        quiet = written() === before ? quiet + 1 : 0;
    }}
}}"""
# The fights that were played, again and again under new ids, names and dates, in volumes of 25 game nights.
_MULTIPLY = f"""async count => {{
    const {{Archive}} = await import("{_SCRIPTS}/history/archive.mjs");
    const archive = new Archive(new AbortController().signal);
    await archive.read();
    const stored = await archive.fetch(({{kind}}) => kind !== "command");
    const played = [...Map.groupBy(stored, each => each.combat)];
    const {{randomID}} = foundry.utils;
    const copy = night => {{
        const [, records] = played[night % played.length];
        const day = new Date(Date.UTC(2020, 0, night)).toISOString().slice(0, 10);
        let text = JSON.stringify(records).replace(/\\d{{4}}-\\d\\d-\\d\\d(?=T)/g, day);
        for (const {{id}} of records) text = text.replaceAll(id, randomID());
        for (const name of new Set(text.match(/zz[a-z]+/g)))
            text = text.replaceAll(name, randomID(7).toLowerCase());
        return JSON.parse(text);
    }};
    for (let night = played.length; night < count; night += 25) {{
        const length = Math.min(25, count - night);
        await archive.add(Array.from({{length}}, (_, n) => copy(night + n)).flat());
    }}
    await game.combat.delete();
    await ChatMessage.deleteDocuments(game.messages.map(({{id}}) => id));
    return archive.catalogue.newest.filter(({{kind}}) => kind === "retreat").length;
}}"""


def _new_fight(gm: Tab, monsters: int, random: Random) -> None:
    names = ["zz" + "".join(random.choices("aeioubdgklmnrst", k=7)) for _ in range(monsters)]
    gm.evaluate(_NEW_FIGHT, [names, random.choice(["Mira", "Tor", "Kesh", "Odo"])])
    gm.queue_faces(random.randint(1, 20), random.randint(1, 20))  # an escape's cost takes more writes


def _socket_bytes(foundry: StandIn) -> int:
    served = sum(len(body) for _, body in foundry.served_to(PLAYER_ONE))
    return sum(map(len, foundry.bytes_to(PLAYER_ONE))) - served


def _kb_per_retreat(foundry: StandIn, gm: Tab, monsters: int, fights: int) -> list[float]:
    """The last figure is a new host's move of them all into the archive."""
    random, sizes = Random(monsters), []
    for _ in range(fights):
        _new_fight(gm, monsters, random)
        before = _socket_bytes(foundry)
        gm.evaluate(_RETREAT)
        sizes.append((_socket_bytes(foundry) - before) / 1000)
    before = _socket_bytes(foundry)
    gm.reload()
    start_seconds(gm)
    return [*sizes, (_socket_bytes(foundry) - before) / 1000]


def player_bytes() -> dict[str, Figure]:
    sizes = {}
    for tokens in (20, 200):
        with gm_from_zip(sample_world(tokens - 8)) as (foundry, gm):
            start_seconds(gm)
            foundry.open(None, PLAYER_ONE, beside=gm)
            sizes[tokens] = _kb_per_retreat(foundry, gm, tokens - 8, FIGHTS)
    small, large = (sum(each) / FIGHTS for each in sizes.values())
    detail = {"first_kb": sizes[20][0], "last_kb": sizes[20][-2], "new_host_kb": sizes[20][-1]}
    return {
        "player_kb_per_retreat": Figure(small, detail),
        "player_kb_10x": Figure(large / small, {"200_tokens_kb": large}),
    }


def _long_history() -> Backup:
    with gm_from_zip(sample_world(12)) as (foundry, gm):
        start_seconds(gm)
        _kb_per_retreat(foundry, gm, 12, FIGHTS)
        require(gm.evaluate(_MULTIPLY, PAST_RETREATS) == PAST_RETREATS, "the history is not that long")
        return foundry.backup()


def _by_turns(gms: list[Tab], turns: int, measure: Callable[[Tab], list[float]]) -> list[float]:
    """Each tab's median. They go first by turns too, so that whatever else the machine does meets both."""
    samples: dict[Tab, list[float]] = {gm: [] for gm in gms}
    for turn in range(turns):
        for gm in gms[::-1] if turn % 2 else gms:
            samples[gm] += measure(gm)
    return [median(each) for each in samples.values()]


def _restart(gm: Tab) -> list[float]:
    gm.reload()
    return [start_seconds(gm)]


def _player_costs(foundry: StandIn, gm: Tab) -> tuple[float, float]:
    foundry.open(None, PLAYER_ONE, beside=gm)
    log_in = _socket_bytes(foundry) / 1000
    *retreats, _ = _kb_per_retreat(foundry, gm, 12, 4)
    return log_in, median(retreats)


def growth() -> dict[str, Figure]:
    history = _long_history()

    def prepare(foundry: StandIn) -> None:
        """Only the history and its key, so that the two worlds are otherwise the same."""
        backup = foundry.backup()
        backup.packs, backup.data = history.packs, history.data
        foundry.restore(backup)

    with (
        gm_from_zip(sample_world(12), prepare=prepare) as (long, long_gm),
        gm_from_zip(sample_world(12), beside=long_gm) as (none, none_gm),
    ):
        gms = [long_gm, none_gm]
        for gm in gms:
            start_seconds(gm)
        costs = {"start_s": _by_turns(gms, STARTS, _restart)}
        for gm in gms:
            times_to_paint(gm, "click")  # so that the memory is that of a tab which has been used
        costs["tab_mib"] = [tab_mib(gm) for gm in gms]
        costs["click_ms"] = _by_turns(gms, CLICK_TURNS, lambda gm: times_to_paint(gm, "click"))
        players = _player_costs(long, long_gm), _player_costs(none, none_gm)
        costs["log_in_kb"], costs["retreat_kb"] = (list(each) for each in zip(*players, strict=True))
        require(len(long.documents()["world.fight-or-flight-history"]) > 50, "no history")
    detail = {
        f"{name}_{which}": cost
        for name, both in costs.items()
        for which, cost in zip(("long", "none"), both, strict=True)
    }
    return {"history_growth": Figure(max(much / little for much, little in costs.values()), detail)}
