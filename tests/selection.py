"""Which tests run, and in what order. A pytest plugin."""

from collections import defaultdict
from zlib import crc32

import pytest

from tests.sampling import FULL


def needs_browser(item) -> bool:
    return "browser" in item.fixturenames


def pytest_itemcollected(item):
    if needs_browser(item):
        item.add_marker("browser")
    elif FULL:  # a whole sweep, or a long search, takes minutes
        item.add_marker(pytest.mark.timeout(1800))


# Last, so that the sample is taken from what `-k` has left: `-k v14` runs every test on v14.
@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if not FULL:
        left_out = {item for item in items if item.get_closest_marker("full")} | _other_generations(items)
        config.hook.pytest_deselected(items=list(left_out))
        items[:] = [item for item in items if item not in left_out]
    # Files with browser tests go first: they are the longest, and in a row they share one browser.
    first = {item.path for item in items if needs_browser(item)}
    items.sort(key=lambda item: item.path not in first)


def _other_generations(items) -> set:
    """Each case of a browser test keeps one generation. Its cases alternate, from a start set by its name."""
    tests = defaultdict(lambda: defaultdict(list))
    for item in filter(_alternates, items):
        case = tuple(each for each in item.callspec.id.split("-") if not each.startswith(("v13", "v14")))
        tests[item.path, item.originalname][case].append(item)
    return {
        item
        for (_, name), cases in tests.items()
        for turn, twins in enumerate(cases.values(), crc32(name.encode()))
        for item in twins
        if item is not twins[turn % len(twins)]
    }


def _alternates(item) -> bool:
    varies = hasattr(item, "callspec") and "generation" in item.callspec.params
    its_own = any("generation" in mark.args[0] for mark in item.iter_markers("parametrize"))
    return varies and needs_browser(item) and not (its_own or item.get_closest_marker("every_generation"))
