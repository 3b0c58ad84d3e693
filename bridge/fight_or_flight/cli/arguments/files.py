"""What `resolve`, `odds` and `plan` share: each encounter file is read, played and printed in turn."""

import glob
import json
import os
import sys
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, TypeAlias

from cyclopts import CycloptsError, Parameter

from ...encounter_file.plans import Planned
from ...encounter_file.problems import did_you_mean
from ...encounter_file.reader import read_encounter
from ...encounter_file.warnings import misspelt_conditions, warnings
from ...rules import limits
from ...rules.encounter import Encounter
from ...rules.errors import EncounterError
from ...rules.result import Result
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

BAD_INPUT = 2


def play_each(files: list[str], play: Callable[[Encounter], Result | Planned], *, as_json: bool) -> int:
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
            result = play(read_encounter(_content(file)))
        except EncounterError as error:
            for line in str(error).split("\n"):
                complain(f"{label}: {line}")
            status = BAD_INPUT
            continue
        if as_json:
            named = {"file": file} if len(files) > 1 else {}
            found = warnings(result._procedure)
            print(json.dumps(named | result.as_json() | ({"warnings": found} if found else {})), flush=True)
            for warning in misspelt_conditions(result._procedure.encounter):
                complain(f"{label}: warning: {warning}")
        else:
            from ..reports import plans as plans_report
            from ..reports.result import report

            if len(files) > 1:
                print(f"==> {safe(label)} <==")
            show(plans_report.report(result) if isinstance(result, Planned) else report(result))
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
