"""A seeded sample in CI, and everything under `scripts/check.py --full`, which sets FOF_LONG=1."""

import os
from random import Random

FULL = os.environ.get("FOF_LONG") == "1"


def sample(cases, count: int, seed: str = "") -> list:
    """`count` of the cases, in their order and the same on each run. All of them in a full run."""
    cases = list(cases)
    if FULL or len(cases) <= count:
        return cases
    return [cases[index] for index in sorted(Random(seed).sample(range(len(cases)), count))]
