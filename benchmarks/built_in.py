"""A release's zip in the stand-in, in real Chromium, beside the same module on the service."""

from statistics import median

from fight_or_flight import bundle
from tests.released import released_files
from tests.standin import PLAYER_ONE

from .browser import sample_world
from .figure import Figure, require
from .zipped import UNTIL, gm_from_zip, start_seconds, tab_mib

STARTS, CLICKS, RETREATS = 3, 21, 500

_CLICK = f"""async () => {{
    {UNTIL}
    const painted = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    await painted();
    const start = performance.now();
    document.querySelector(".fof-tracker button").click();
    const window = await until(() => document.querySelector(".fof-retreat:has(.fof-odds)"));
    await painted();
    const took = performance.now() - start;
    [...window.querySelectorAll("button")].find(button => button.textContent.trim() === "Cancel").click();
    await until(() => !window.isConnected);
    return took;
}}"""
# Each is undone, so that the next is like it, and its card is deleted, so that the chat log does not grow.
_PLAY = f"""async count => {{
    {UNTIL}
    const {{act, views}} = await import("/modules/fight-or-flight/scripts/table/gm.mjs");
    const {{link}} = await import("/modules/fight-or-flight/scripts/link/link.mjs");
    const combat = game.combat.id;
    const choose = (prompts, choice) => {{
        const {{id}} = prompts.find(({{choices}}) => choices.some(({{id}}) => id === choice));
        return act(combat, {{do: "answer", prompt: id, choice}});
    }};
    let played = 0;
    for (; played < count; played++) {{
        await act(combat, {{do: "open"}});
        const {{prompts, window: {{retreat}}}} = views.get(combat);
        await choose(prompts, "roll");
        await until(() => document.querySelector("#chat .fof-card"));
        await choose((await link.request(id => ({{type: "ask_panel", id, retreat}}))).panel.prompts, "undo");
        await until(() => document.querySelector("#chat .fof-card")?.textContent.includes("Void"));
        await game.messages.contents[0].delete();
        await until(() => !document.querySelector("#chat .fof-card"));
    }}
    return played;
}}"""
_RUNTIME_BYTES = """performance.getEntriesByType("resource")
    .filter(({name}) => name.includes("/runtime/")).reduce((sum, each) => sum + each.decodedBodySize, 0)"""


def size() -> dict[str, Figure]:
    return {"built_in_zip_mb": Figure(len(bundle.zip_of(released_files())) / 1e6, {})}


def start() -> dict[str, Figure]:
    cold, cached, fetched = [], [], 0
    for _ in range(STARTS):
        with gm_from_zip(sample_world(12), built_in=True) as (foundry, gm):
            cold.append(start_seconds(gm))
            gm.evaluate(_PLAY, 1)
            gm.reload()
            cached.append(start_seconds(gm))
            player = foundry.open(None, PLAYER_ONE, beside=gm)
            gm.evaluate(_PLAY, 1)
            require(gm.page.workers and not player.page.workers, "the wrong page has a worker")
            fetched += player.evaluate(_RUNTIME_BYTES)
    return {
        "built_in_ready_s": Figure(median(cold), {"slowest_s": max(cold)}),
        "built_in_cached_ready_s": Figure(median(cached), {"slowest_s": max(cached)}),
        "built_in_player_bytes": Figure(fetched, {}),
    }


def _clicks(*, built_in: bool) -> tuple[list[float], float, float]:
    with gm_from_zip(sample_world(12), built_in=built_in) as (_, gm):
        start_seconds(gm)
        gm.page.get_by_text("Party escapes").wait_for()
        times = [gm.evaluate(_CLICK) for _ in range(CLICKS)]
        require(len(gm.page.workers) == built_in, "it ran in the other place")
        return times, tab_mib(gm, collect_worker=False), tab_mib(gm)


def against_service() -> dict[str, Figure]:
    ours, with_garbage, our_mib = _clicks(built_in=True)
    theirs, _, their_mib = _clicks(built_in=False)
    sizes = {"built_in_mib": our_mib, "with_workers_garbage_mib": with_garbage, "service_mib": their_mib}
    times = {"built_in_ms": median(ours), "service_ms": median(theirs)}
    firsts = {"built_in_first_ms": ours[0], "service_first_ms": theirs[0]}
    return {
        "built_in_click_vs_service": Figure(median(ours) / median(theirs), times | firsts),
        "built_in_tab_mib": Figure(our_mib - their_mib, sizes),
    }


def soak() -> dict[str, Figure]:
    sizes = []
    with gm_from_zip(sample_world(12), built_in=True) as (_, gm):
        start_seconds(gm)
        for _ in range(10):
            require(gm.evaluate(_PLAY, RETREATS // 10) == RETREATS // 10, "some retreats were not played")
            sizes.append(tab_mib(gm))
    detail = {f"after_{RETREATS // 10 * tenths}_mib": size for tenths, size in enumerate(sizes, 1)}
    return {"built_in_soak_growth": Figure(sizes[-1] / sizes[0], detail)}
