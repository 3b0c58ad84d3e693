"""A release's zip in the stand-in, in real Chromium, beside the same module on the service."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from fight_or_flight import bundle
from tests.released import released_files, unpack_release
from tests.standin import GM, PLAYER_ONE, StandIn, Tab, chromium

from . import servers
from .browser import sample_world
from .figure import Figure, require

STARTS, CLICKS, RETREATS = 3, 21, 500

# Runs just before Foundry's `ready` hook.
_TIME_THE_START = """
const ready = performance.now();
window.linkedAfter = import("/modules/fight-or-flight/scripts/link/link.mjs").then(({link}) =>
    new Promise((done, fail) => {
        const look = () => link.linked && done(performance.now() - ready);
        link.changed.on(look);
        look();
        setTimeout(() => fail(new Error(`The link is still ${link.state}`)), 60_000);
    }));
"""
_UNTIL = """const until = found => new Promise((done, fail) => {
    const timer = setTimeout(() => fail(new Error(`Never true: ${found}`)), 20_000);
    const look = () => found() && (observer.disconnect(), clearTimeout(timer), done(found()), true);
    const observer = new MutationObserver(look);
    look() || observer.observe(document.body, {childList: true, subtree: true});
});"""
_CLICK = f"""async () => {{
    {_UNTIL}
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
    {_UNTIL}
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
_SAVED_BYTES = """["evenWhole", "evenChanges", "oddWhole", "oddChanges"]
    .reduce((sum, key) => sum + (game.settings.get("fight-or-flight", key).text?.length ?? 0), 0)"""
_RUNTIME_BYTES = """performance.getEntriesByType("resource")
    .filter(({name}) => name.includes("/runtime/")).reduce((sum, each) => sum + each.decodedBodySize, 0)"""


@contextmanager
def _gm(*, built_in: bool) -> Iterator[tuple[StandIn, Tab]]:
    """With a new profile on disk. Nothing is cached yet, and only such a profile keeps compiled code."""
    world = sample_world(12)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        module = unpack_release(folder / "module")
        if not built_in:
            stack.enter_context(servers.service()).pair(world, [GM])
        browser = stack.enter_context(chromium("--js-flags=--expose-gc", profile=folder / "profile"))
        foundry = stack.enter_context(StandIn(world, module=module))
        gm = Tab(browser.pages[0], GM)
        foundry.tabs.append(gm)
        gm.load(foundry.url_for(GM), sabotage=_TIME_THE_START)
        yield foundry, gm
        require(not foundry.errors, f"the page had errors: {foundry.errors}")


def _start_seconds(tab: Tab) -> float:
    return float(tab.evaluate("linkedAfter")) / 1000


def _tab_mib(tab: Tab, *, collect_worker: bool = True) -> float:
    """The largest renderer is the GM's tab, and a worker lives in its page's process."""
    for worker in tab.page.workers if collect_worker else ():
        worker.evaluate("gc({type: 'major', execution: 'async'})")
    tab.page.request_gc()
    renderers = [
        each
        for each in psutil.Process().children(recursive=True)
        if "--type=renderer" in " ".join(each.cmdline())
    ]
    return float(max(each.memory_info().rss for each in renderers) / 2**20)


def size() -> dict[str, Figure]:
    return {"built_in_zip_mb": Figure(len(bundle.zip_of(released_files())) / 1e6, {})}


def start() -> dict[str, Figure]:
    cold, cached, fetched = [], [], 0
    for _ in range(STARTS):
        with _gm(built_in=True) as (foundry, gm):
            cold.append(_start_seconds(gm))
            gm.evaluate(_PLAY, 1)
            gm.reload()
            cached.append(_start_seconds(gm))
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
    with _gm(built_in=built_in) as (_, gm):
        _start_seconds(gm)
        gm.page.get_by_text("Party escapes").wait_for()
        times = [gm.evaluate(_CLICK) for _ in range(CLICKS)]
        require(len(gm.page.workers) == built_in, "it ran in the other place")
        return times, _tab_mib(gm, collect_worker=False), _tab_mib(gm)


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
    sizes, saved = [], []
    with _gm(built_in=True) as (_, gm):
        _start_seconds(gm)
        for _ in range(10):
            require(gm.evaluate(_PLAY, RETREATS // 10) == RETREATS // 10, "some retreats were not played")
            sizes.append(_tab_mib(gm))
            saved.append(gm.evaluate(_SAVED_BYTES) / 1024)
    detail = {f"after_{RETREATS // 10 * tenths}_mib": size for tenths, size in enumerate(sizes, 1)}
    return {"built_in_soak_growth": Figure(sizes[-1] / sizes[0], detail | {"most_saved_kib": max(saved)})}
