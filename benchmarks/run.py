"""Measures the service and the module. docs/reference/performance.md has the method."""

import argparse
import asyncio
import json
import operator
import os
import platform
import sys
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # for `tests`, and this package

from playwright.sync_api import Error as BrowserError

from benchmarks import browser, built_in, cue, history, look, memory, odds, paint, plans, preview, tables
from benchmarks.figure import Figure, WrongAnswer

BOUNDS = {"at most": operator.le, "at least": operator.ge, "under": operator.lt, "exactly": operator.eq}

# Each benchmark, with the fields that it gives and their targets.
BENCHMARKS: list[tuple[Callable[[], dict[str, Figure]], dict[str, tuple[str, float]]]] = [
    (paint.measure, {"click_to_paint_ms": ("under", 33), "token_to_paint_ms": ("under", 150)}),
    (
        lambda: asyncio.run(preview.against_echo()),
        {"preview_vs_echo": ("at most", 15), "preview_ms": ("at most", 15)},
    ),
    (look.measure, {"prep_ms": ("under", 200)}),
    (lambda: asyncio.run(cue.measure()), {"cue_ms": ("under", 5)}),
    (plans.measure, {"plan_ms": ("under", 100)}),
    (odds.measure, {"odds_vs_icepool": ("at least", 5)}),
    (lambda: asyncio.run(preview.tenfold()), {"scale_10x": ("at most", 10)}),
    (
        lambda: asyncio.run(memory.idle()),
        {"idle_rss_vs_echo": ("at most", 1.8), "idle_rss_mib": ("at most", 65)},
    ),
    (lambda: asyncio.run(memory.soak()), {"soak_rss_growth": ("at most", 1.1)}),
    (lambda: asyncio.run(tables.held()), {"tables_held": ("at least", 50)}),
    (
        browser.measure,
        {
            "read_200_tokens_ms": ("under", 16),
            "snapshots_for_50_changes": ("exactly", 1),
            "snapshots_when_idle": ("exactly", 0),
        },
    ),
    (built_in.size, {"built_in_zip_mb": ("at most", 12)}),
    (
        built_in.start,
        {
            "built_in_ready_s": ("at most", 5),
            "built_in_cached_ready_s": ("at most", 3),
            "built_in_player_bytes": ("exactly", 0),
        },
    ),
    (
        built_in.against_service,
        {"built_in_click_vs_service": ("at most", 1.5), "built_in_tab_mib": ("at most", 120)},
    ),
    (built_in.soak, {"built_in_soak_growth": ("at most", 1.1)}),
    (history.player_bytes, {"player_kb_per_retreat": ("at most", 60), "player_kb_10x": ("at most", 10)}),
    (history.growth, {"history_growth": ("at most", 1.2)}),
]
TARGETS = {name: target for _, fields in BENCHMARKS for name, target in fields.items()}
# A GM runs one table, so these bounds are not goals. They catch a regression, and missing one fails the run.
GUARDS = {"tables_held", "preview_vs_echo", "idle_rss_vs_echo", "idle_rss_mib"}


def _rounded(value: object) -> object:
    return round(value, 3) if isinstance(value, float) else value


def _met(name: str, figure: Figure) -> bool:
    bound, target = TARGETS[name]
    return bool(BOUNDS[bound](figure.value, target))


def _report(name: str, figure: Figure) -> str:
    bound, target = TARGETS[name]
    verdict = "met" if _met(name, figure) else "GUARD BROKEN" if name in GUARDS else "MISSED"
    lines = [f"{name:<34}{figure.value:>9.4g}   {verdict}: {bound} {target}"]
    lines += [f"  {key:<32}{value:>9.5g}" for key, value in figure.detail.items()]
    return "\n".join(lines)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--only", choices=TARGETS, metavar="NAME", help=f"one of: {', '.join(TARGETS)}")
    arguments = parser.parse_args()

    machine = f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    if not arguments.json:
        print(machine, flush=True)
    figures: dict[str, Figure] = {}
    failed: list[str] = []
    for measure, fields in BENCHMARKS:
        names = [name for name in fields if arguments.only in (None, name)]
        if not names:
            continue
        try:
            found = measure()
        except (WrongAnswer, BrowserError) as error:
            print(f"{', '.join(names)}: not measured: {str(error).splitlines()[0]}", file=sys.stderr)
            failed += names
            continue
        for name in names:
            figures[name] = found[name]
            if not arguments.json:
                print(_report(name, found[name]), flush=True)
    missed = [name for name, figure in figures.items() if not _met(name, figure)]
    if arguments.json:
        result = {name: _rounded(figure.value) for name, figure in figures.items()} | dict.fromkeys(failed)
        result["missed"] = missed
        result["details"] = {
            name: {key: _rounded(value) for key, value in figure.detail.items()}
            for name, figure in figures.items()
        }
        print(json.dumps(result | {"machine": machine}, indent=2))
    return 1 if failed or GUARDS.intersection(missed) else 0


if __name__ == "__main__":
    sys.exit(main())
