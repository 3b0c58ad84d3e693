"""Hypothesis is seeded and quick by default. FOF_LONG=1 searches longer, and somewhere new each time."""

import os

from hypothesis import HealthCheck, settings

# No deadlines: a busy machine must not fail a test.
_UNTIMED = {"deadline": None, "suppress_health_check": [HealthCheck.too_slow], "database": None}
settings.register_profile("quick", max_examples=60, derandomize=True, **_UNTIMED)
settings.register_profile("long", max_examples=1000, derandomize=False, print_blob=True, **_UNTIMED)
settings.load_profile("long" if os.environ.get("FOF_LONG") == "1" else "quick")
