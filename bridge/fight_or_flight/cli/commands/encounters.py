"""`resolve`, `odds` and `plan`: each encounter file is read, played and printed in turn."""

import glob
import json
import os
import sys
from collections.abc import Callable
from contextlib import nullcontext
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Annotated, TypeAlias

from cyclopts import CycloptsError, Parameter

from ...encounter_file import plans
from ...encounter_file.problems import did_you_mean
from ...encounter_file.reader import read_encounter
from ...encounter_file.warnings import misspelt_conditions, warnings
from ...rules import limits, result
from ...rules.encounter import Encounter
from ...rules.errors import EncounterError
from ...rules.fields import exact
from ...server.paths import as_meant
from ..console.terminal import complain, safe, show

Files: TypeAlias = Annotated[
    list[str],
    Parameter(
        name="FILE...",
        help="Encounter files, in JSON; - is standard input.",
        negative=(),
        allow_leading_hyphen=True,
    ),
]
AsJson: TypeAlias = Annotated[
    bool,
    Parameter(name="--json", help="Print one JSON object for each file.", negative=(), show_default=False),
]
Target: TypeAlias = Annotated[
    str, Parameter(help="The chance of escape to reach: 0.5 (the default), 3/4 or 90%.")
]
Play: TypeAlias = Callable[[Encounter], result.Result | plans.Planned]

BAD_INPUT = 2


def resolve(files: Files, /, *, as_json: AsJson = False) -> int:
    return _play_each(files, result.resolve, as_json=as_json)


def odds(files: Files, /, *, as_json: AsJson = False) -> int:
    return _play_each(files, result.odds, as_json=as_json)


def plan(files: Files, /, *, target: Target = "0.5", as_json: AsJson = False) -> int:
    return _play_each(files, partial(plans.plan, target=_chance(target)), as_json=as_json)


def _chance(typed: str) -> Fraction:
    number, percent, rest = typed.strip().partition("%")
    try:
        chance = Fraction(exact(number), 100 if percent else 1)
    except ValueError:
        chance = None
    if chance is None or chance > 1 or rest:
        raise CycloptsError(
            f"--target must be a chance from 0 to 1, such as 0.5, 3/4 or 90% (found {typed!r})."
        )
    return chance


def _play_each(files: list[str], play: Play, *, as_json: bool) -> int:
    """Gives the exit status. A bad file does not stop the others."""
    # The parser has to accept `-` as a file, so it accepts a misspelt option as one too.
    if option := next((file for file in files if file.startswith("-") and file != "-"), None):
        hint = did_you_mean(option, {"--json", "--target", "--help"} - {option})
        raise CycloptsError(f"Unknown option: {option}{hint or '.'}")
    if whole := _split_at_spaces(files):
        raise CycloptsError(f'Put a path with a space in it in quotes: "{whole}".')
    files = [path for file in files for path in _paths(file)]
    status = 0
    for file in files:
        label = "standard input" if file == "-" else file
        try:
            played = play(read_encounter(_content(file)))
        except EncounterError as error:
            for line in str(error).split("\n"):
                complain(f"{label}: {line}")
            status = BAD_INPUT
            continue
        if as_json:
            named = {"file": file} if len(files) > 1 else {}
            found = warnings(played._procedure)
            print(json.dumps(named | played.as_json() | ({"warnings": found} if found else {})), flush=True)
            for warning in misspelt_conditions(played._procedure.encounter):
                complain(f"{label}: warning: {warning}")
        else:
            from ..reports import plans as plans_report
            from ..reports.result import report

            if len(files) > 1:
                print(f"==> {safe(label)} <==")
            show(plans_report.report(played) if isinstance(played, plans.Planned) else report(played))
    return status


def _split_at_spaces(files: list[str]) -> str | None:
    """Finds a path with spaces in it that the shell has split into several arguments."""
    for first, file in enumerate(files):
        if not os.path.lexists(file):
            runs = (" ".join(files[first:end]) for end in range(first + 2, min(first + 20, len(files)) + 1))
            if whole := next(filter(os.path.lexists, runs), None):
                return whole
    return None


def _paths(typed: str) -> list[str]:
    """cmd and PowerShell leave wildcards to the program, and a pasted path may keep its quotes."""
    if typed == "-" or not typed.strip() or os.path.lexists(typed):
        return [typed]
    for pattern in (typed, str(as_meant(typed))):
        # Only * and ? are wild, since brackets are common in folders' names.
        if found := glob.glob(pattern.replace("[", "[[]")):  # noqa: PTH207 - the pattern may be absolute
            return sorted(found)
    return [typed]


def _content(file: str) -> bytes:
    if file == "-" and sys.stdin is None:
        raise EncounterError("cannot be read: it is closed")
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
            return stream.read(limits.FILE_BYTES + 1)  # The extra byte shows that a file is too long.
    except OSError as error:
        cause = "no file matches it" if {"*", "?"} & set(file) else error.strerror
        raise EncounterError(f"cannot be read: {cause}") from None
