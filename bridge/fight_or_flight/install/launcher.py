"""A file that starts the service on a double click. Its window stays open after an error."""

import os
import re
import shlex
import sys
from pathlib import Path

from platformdirs import user_desktop_path

from ..hub.errors import ServiceError
from ..hub.storage.drafts import write_whole

_MARK = "Made by fight-or-flight install"
_HOLD = "|| { echo; echo Press Enter to close this window.; read -r _; exit 1; }"


def launcher_path(platform: str = sys.platform) -> Path:
    desktop = user_desktop_path()
    suffix = {"win32": "cmd", "darwin": "command"}.get(platform, "desktop")
    folder = desktop if os.path.isdir(desktop) else Path.home()  # noqa: PTH112 - Path's raises with no access
    return folder / f"Fight or Flight.{suffix}"


def write_launcher(path: Path, command: list[str]) -> None:
    """The path's suffix picks the kind."""
    if odd := next((each for each in command if re.search(r"[\x00-\x1f\ud800-\udfff]", each)), None):
        raise ServiceError(f"A launcher cannot hold {odd}: it has a line break or an unreadable character.")
    text = {".cmd": _batch, ".command": _script, ".desktop": _desktop_entry}[path.suffix](command)
    try:
        if path.exists() and _MARK.encode() not in path.read_bytes():
            raise ServiceError(f"{path} is not a launcher that this command made. Move it away first.")
        write_whole(path, text.encode(), replace=True, mode=0o755)
    except OSError as error:
        raise ServiceError(f"The launcher {path} cannot be written: {error.strerror}.") from None


def _script(command: list[str]) -> str:
    return f"#!/bin/sh\n# {_MARK}\n{shlex.join(command)} {_HOLD}\n"


def _batch(command: list[str]) -> str:
    def quoted(argument: str) -> str:
        # A doubled quote, unlike \", keeps cmd inside the quotes, where & | < > ^ are plain text.
        argument = re.sub(r'(\\+)(?="|$)', r"\1\1", argument)
        # By its variable, a home folder with accents is found even where `chcp` has no effect.
        parts = argument.replace('"', '""').split(f"{Path.home()}{os.sep}")
        return '"' + f"%USERPROFILE%{os.sep}".join(part.replace("%", "%%") for part in parts) + '"'

    lines = [
        "@echo off",
        f"rem {_MARK}",
        "setlocal DisableDelayedExpansion",
        "chcp 65001 >nul",  # cmd reads the lines below as UTF-8
        "title Fight or Flight",
        f"{' '.join(map(quoted, command))} || pause",
    ]
    return "".join(f"{line}\r\n" for line in lines)


def _desktop_entry(command: list[str]) -> str:
    def quoted(argument: str) -> str:
        # Escaped once as an argument, and once more as a value of the file.
        argument = re.sub(r'["`$\\]', r"\\\g<0>", argument)
        return '"' + argument.replace("\\", "\\\\").replace("%", "%%") + '"'

    arguments = " ".join(map(quoted, [f'"$@" {_HOLD}', "sh", *command]))
    return (
        f"[Desktop Entry]\n# {_MARK}\nType=Application\nName=Fight or Flight\n"
        f"Icon=applications-games\nTerminal=true\nExec=/bin/sh -c {arguments}\n"
    )
