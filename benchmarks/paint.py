"""What a GM feels: from a click, or a token's change, to the new odds on the screen."""

from statistics import median

from tests.standin import Tab

from .browser import sample_world
from .figure import Figure, require
from .zipped import gm_from_zip, start_seconds

ROUNDS = 40  # even, so that each run ends as it began

# A task that is queued from an animation frame runs once that frame has been painted.
_TIME = """async ([what, rounds]) => {
    const painted = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    const odds = () => document.querySelector(".fof-retreat .fof-chance b").textContent;
    const change = {
        click: () => document.querySelector(`[data-field=counted][aria-label$=" Vex"]`).click(),
        token: () => standin.token("Mira").actor.toggleStatusEffect("frightened"),
    }[what];
    const times = [];
    for (let round = 0; round < rounds; round++) {
        await painted();
        const before = odds();
        const shown = new Promise(done => {
            const observer = new MutationObserver(() => odds() !== before && done(observer.disconnect()));
            observer.observe(document.body, {childList: true, subtree: true, characterData: true});
        });
        let start = performance.now();
        await change();
        // A token has changed once Foundry has stored it. That wait is Foundry's own.
        if (what === "token") start = performance.now();
        await shown;
        await painted();
        times.push(performance.now() - start);
    }
    return times;
}"""


def times_to_paint(gm: Tab, what: str) -> list[float]:
    gm.set_status("Vex", "blinded")  # so that leaving her out changes the odds
    gm.evaluate("game.modules.get('fight-or-flight').api.retreat()")
    gm.page.locator(".fof-retreat .fof-odds").wait_for()
    times: list[float] = gm.evaluate(_TIME, [what, ROUNDS])
    require(len(times) == ROUNDS, "some changes were not timed")
    return times


def _both(*, built_in: bool) -> dict[str, list[float]]:
    with gm_from_zip(sample_world(12), built_in=built_in) as (_, gm):
        start_seconds(gm)
        return {what: times_to_paint(gm, what) for what in ("click", "token")}


def measure() -> dict[str, Figure]:
    built_in, service = _both(built_in=True), _both(built_in=False)
    return {
        f"{what}_to_paint_ms": Figure(
            median(each), {"slowest_ms": max(each), "service_ms": median(service[what])}
        )
        for what, each in built_in.items()
    }
