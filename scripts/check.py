"""Install what the checks need, then run them all. Needs Python 3.11 and Node 20, or newer."""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import tools
from start import ROOT, program

# One worker more than the cores, up to a point: a browser test spends part of its time waiting.
_PYTEST = ["-m", "pytest", "-n", str(min((os.cpu_count() or 2) + 1, 8)), "--dist", "worksteal"]


class Part(NamedTuple):
    name: str
    passed: bool
    seconds: float
    output: str = ""


def run(name: str, command: list[str], *, live: bool = False, full: bool = False) -> Part:
    """A `live` part prints as it goes. The others' output is kept for later."""
    if live:
        print(f"== {name}", flush=True)
    began = time.monotonic()
    done = subprocess.run(
        command,
        cwd=ROOT,
        env=os.environ | {"FOF_LONG": str(int(full))},
        stdout=None if live else subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    return Part(name, done.returncode == 0, time.monotonic() - began, done.stdout or "")


def side_jobs() -> dict[str, list[str]]:
    npx, python = tools.node_tool("npx"), program("python")
    return {
        # First, since the tests of the built-in mode wait for it.
        "runtime": [python, "-c", "from scripts.runtime.packing import runtime_files; runtime_files()"],
        "ruff check": [program("ruff"), "check"],
        "ruff format": [program("ruff"), "format", "--check"],
        "mypy": [python, "-m", "mypy"],
        "eslint": [npx, "eslint", "."],
        "prettier": [npx, "prettier", "--check", "{foundry-module,tests}/**/*.{mjs,css}"],
        "tsc": [npx, "tsc"],
        "schemas": [python, "scripts/schemas.py", "--check"],
        "imports": [program("lint-imports"), "--no-cache"],
    }


def on_lowest_versions() -> Part:
    import lowest  # here, since an older Python must get as far as being told that it is too old

    try:
        python = lowest.install()
    except SystemExit as stop:  # the parts that have run still get their report
        return Part("lowest versions", False, 0, str(stop))
    return run("lowest versions", [python, *_PYTEST, "-m", "not browser"], live=True)


def report(parts: list[Part], seconds: float) -> int:
    failed = [part for part in parts if not part.passed]
    for part in failed:
        if part.output:
            print(f"== {part.name}\n{part.output.rstrip()}")
    print("== Times (all after the install run side by side)")
    for part in parts:
        print(f"{part.name:<16}{part.seconds:>5.0f} s  {'ok' if part.passed else 'FAILED'}")
    print(f"{'in all':<16}{seconds:>5.0f} s")
    print(f"Failed: {', '.join(part.name for part in failed)}" if failed else "All checks passed.")
    return 1 if failed else 0


def check(*, full: bool) -> int:
    began = time.monotonic()
    # Some machines turn Python's cache of compiled code off, which slows the start of every process.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    tools.install_all()
    parts = [Part("install", True, time.monotonic() - began)]
    with ThreadPoolExecutor(max_workers=1) as beside:
        jobs = [beside.submit(run, name, command) for name, command in side_jobs().items()]
        try:
            tests = run("pytest", [program("python"), *_PYTEST], live=True, full=full)
        except KeyboardInterrupt:
            beside.shutdown(cancel_futures=True)
            raise
    parts += [*(job.result() for job in jobs), tests]
    if full:
        parts.append(on_lowest_versions())
    return report(parts, time.monotonic() - began)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument(
        "--full",
        action="store_true",
        help="run every case, not a sample, and also test on the lowest versions that pyproject.toml allows",
    )
    mode.add_argument("--windows", action="store_true", help="try Windows' own Python under Wine instead")
    arguments = parser.parse_args()
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may be asked to run this file
        sys.exit(f"The checks need Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if arguments.windows:
        return subprocess.call([sys.executable, str(ROOT / "scripts" / "windows.py")])
    return check(full=arguments.full or os.environ.get("FOF_LONG") == "1")


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
