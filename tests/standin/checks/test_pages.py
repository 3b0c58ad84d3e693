"""A page that is lent again carries nothing over from the test before."""

from tests.standin import GM, StandIn, World

from .conftest import PROBE

LEAVE = """async () => {
    localStorage.left = sessionStorage.left = window.name = "behind";
    document.cookie = "left=behind";
    addEventListener("pagehide", () => (localStorage.late = sessionStorage.late = "behind"));
    await caches.open("behind");
    await new Promise(resolve => (indexedDB.open("behind").onsuccess = resolve));
}"""
FIND = """async () => JSON.stringify([
    {...localStorage}, {...sessionStorage}, window.name, document.cookie, window.sabotaged,
    await caches.keys(), await indexedDB.databases(),
]).match(/behind/g)?.length ?? 0"""


def test_a_page_is_wiped_and_lent_again_unless_a_test_changed_it_for_good(browser):
    with StandIn(World(), module=PROBE) as first:
        earlier = first.open(
            browser, GM, sabotage="window.sabotaged = 'behind'", local_storage={"a": "behind"}
        )
        earlier.evaluate(LEAVE)
        assert earlier.evaluate(FIND) == 8
    with StandIn(World(), module=PROBE, port=first.port) as second:
        later = second.open(browser, GM)
        assert later.page is earlier.page
        assert later.evaluate(FIND) == 0
        later.evaluate("console.error('later')")
        later.sync()
        assert (len(first.errors), len(second.errors)) == (0, 1)
        later.page.set_viewport_size({"width": 300, "height": 300})
    assert later.page.is_closed()
