"""Hypothesis is seeded and quick by default. FOF_LONG=1 searches longer, and somewhere new each time."""

import gc
import os
import sys

from hypothesis import HealthCheck, settings

from scripts.runtime import vendor
from tests.sampling import FULL

pytest_plugins = ["tests.released", "tests.selection", "tests.shared_browser"]

vendor.update()

# Many machines turn Python's cache of compiled code off. Each process that a test starts would then
# compile the whole package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# At the default, the collector walks the whole of a large test process far too often.
gc.set_threshold(50_000)

# No deadlines: a busy machine must not fail a test.
_UNTIMED = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow], "database": None}
settings.register_profile("quick", max_examples=30, derandomize=True, **_UNTIMED)
settings.register_profile("long", max_examples=1000, derandomize=False, print_blob=True, **_UNTIMED)
settings.load_profile("long" if FULL else "quick")
