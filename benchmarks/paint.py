"""What a GM feels: from a click, or a token's change, to the new odds on the screen."""

from statistics import median

from .browser import linked_gm, sample_world
from .figure import Figure, require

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


def measure() -> dict[str, Figure]:
    with linked_gm(sample_world(12)) as gm:
        gm.tab.set_status("Vex", "blinded")  # so that leaving her out changes the odds
        gm.tab.evaluate("game.modules.get('fight-or-flight').api.retreat()")
        gm.tab.page.locator(".fof-retreat .fof-odds").wait_for()
        times = {what: gm.tab.evaluate(_TIME, [what, ROUNDS]) for what in ("click", "token")}
    require(all(len(each) == ROUNDS for each in times.values()), "some changes were not timed")
    return {
        f"{what}_to_paint_ms": Figure(median(each), {"slowest_ms": max(each)}) for what, each in times.items()
    }
