"""How long the private look takes to open, built in."""

from statistics import median

from .browser import sample_world
from .figure import Figure, require
from .zipped import UNTIL, gm_from_zip, start_seconds

OPENINGS = 21

# A hero's hit points change before each opening, so that the last answer cannot be shown again.
_OPEN = f"""async () => {{
    {UNTIL}
    const painted = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    const {{actor}} = standin.token("Mira");
    await actor.update({{"system.attributes.hp.value": actor.system.attributes.hp.value === 9 ? 10 : 9}});
    await painted();
    const start = performance.now();
    game.modules.get("fight-or-flight").api.retreat();
    const window = await until(() => document.querySelector("#fof-look:has(.fof-prospects)"));
    await painted();
    const took = performance.now() - start;
    const count = selector => window.querySelectorAll(selector).length;
    const shown = {{odds: count(".fof-plain"), plans: count("[data-prospect='contest now'] [data-plan]")}};
    window.querySelector("[data-action=close]").click();
    await until(() => !window.isConnected);
    return {{took, ...shown}};
}}"""


def measure() -> dict[str, Figure]:
    world = sample_world(12)
    world.documents["combats"].clear()
    with gm_from_zip(world, built_in=True) as (_, gm):
        start_seconds(gm)
        gm.select(*(token["name"] for token in world.scene["tokens"]))
        openings = [gm.evaluate(_OPEN) for _ in range(OPENINGS)]
        require(all(each["odds"] == 5 and each["plans"] for each in openings), "a look lacked odds or plans")
        require(gm.page.workers, "it did not run built in")
    times = [each["took"] for each in openings]
    return {"prep_ms": Figure(median(times), {"first_ms": times[0], "slowest_later_ms": max(times[1:])})}
