"""A file that starts the service on a double click. Its window stays open after an error."""

import os
import re
import shlex
import sys
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_desktop_path
from pydantic import BaseModel

from ..hub.errors import ServiceError
from ..hub.storage.drafts import write_whole, writing

_MARK = "Made by fight-or-flight install"
_HOLD = "|| { echo; echo Press Enter to close this window.; read -r _; exit 1; }"


def launcher_path(platform: str = sys.platform) -> Path:
    desktop = user_desktop_path()
    suffix = {"win32": "cmd", "darwin": "command"}.get(platform, "desktop")
    folder = desktop if os.path.isdir(desktop) else Path.home()  # noqa: PTH112 - Path's raises with no access
    return folder / f"Fight or Flight.{suffix}"


class LaunchSettings(BaseModel):
    """How a launcher starts the service: with `connect` if it has an address, and otherwise with `serve`."""

    port: int
    data_dir: Path
    url: str | None = None
    user: str | None = None

    def command(self) -> list[str]:
        return ["connect", self.url, f"--user={self.user}"] if self.url else ["serve", f"--port={self.port}"]

    def arguments(self) -> list[str]:
        return [*self.command(), f"--data-dir={self.data_dir}"]


@dataclass
class Launcher:
    """It stores its settings in a comment, in base 64, which no shell gives a meaning to."""

    path: Path

    def exists(self) -> bool:
        return _MARK in self._text()

    def settings(self) -> LaunchSettings | None:
        """A launcher from before version 0.3 has none, though it still runs."""
        with suppress(ValueError):
            if stored := re.search(rf"{_MARK}: (\S+)", self._text()):
                return LaunchSettings.model_validate_json(b64decode(stored[1]))
        return None

    def quoted_arguments(self) -> str:
        """They are for a person to read, so the shell's quoting is left in."""
        found = re.search(
            r'fight_or_flight"? ("?(?:serve|connect).*?)(?: \|\| |$)', self._text(), re.MULTILINE
        )
        return found[1] if found else "(open it in a text editor to see)"

    def write(self, settings: LaunchSettings) -> "Launcher | None":
        """A launcher whose settings are not known is kept under another name, and returned."""
        # -P keeps stray Python files on the desktop from being imported.
        command = [sys.executable, "-P", "-m", "fight_or_flight", *settings.arguments()]
        kept = None
        if self.exists() and not self.settings():
            kept = Launcher(self.path.with_stem(f"{self.path.stem} (old)"))
            write_whole(kept.path, self.path.read_bytes(), mode=0o755)
        write_launcher(self.path, command, settings)
        return kept

    def _text(self) -> str:
        try:
            return self.path.read_text("utf-8", "replace")
        except OSError:
            return ""


def write_launcher(path: Path, command: list[str], settings: LaunchSettings | None = None) -> None:
    """The path's suffix picks the kind."""
    if odd := next((each for each in command if re.search(r"[\x00-\x1f\ud800-\udfff]", each)), None):
        raise ServiceError(f"A launcher cannot hold {odd}: it has a line break or an unreadable character.")
    comment = f"{_MARK}: {b64encode(settings.model_dump_json().encode()).decode()}" if settings else _MARK
    text = {".cmd": _batch, ".command": _script, ".desktop": _desktop_entry}[path.suffix](command, comment)
    with writing(path):
        if path.exists() and not Launcher(path).exists():
            raise ServiceError(f"{path} is not a launcher that this command made. Move it away first.")
    write_whole(path, text.encode(), replace=True, mode=0o755)


def _script(command: list[str], comment: str) -> str:
    return f"#!/bin/sh\n# {comment}\n{shlex.join(command)} {_HOLD}\n"


def _batch(command: list[str], comment: str) -> str:
    def quoted(argument: str) -> str:
        # A doubled quote, unlike \", keeps cmd inside the quotes, where & | < > ^ are plain text.
        argument = re.sub(r'(\\+)(?="|$)', r"\1\1", argument)
        # The home folder is named by its variable, so accents in it work even where `chcp` has no effect.
        parts = argument.replace('"', '""').split(f"{Path.home()}{os.sep}")
        return '"' + f"%USERPROFILE%{os.sep}".join(part.replace("%", "%%") for part in parts) + '"'

    lines = [
        "@echo off",
        f"rem {comment}",
        "setlocal DisableDelayedExpansion",
        "chcp 65001 >nul",  # cmd reads the lines below as UTF-8
        "title Fight or Flight",
        f"{' '.join(map(quoted, command))} || pause",
    ]
    return "".join(f"{line}\r\n" for line in lines)


def _desktop_entry(command: list[str], comment: str) -> str:
    def quoted(argument: str) -> str:
        # The format escapes twice: once for an argument, and once more for any value in the file.
        argument = re.sub(r'["`$\\]', r"\\\g<0>", argument)
        return '"' + argument.replace("\\", "\\\\").replace("%", "%%") + '"'

    arguments = " ".join(map(quoted, [f'"$@" {_HOLD}', "sh", *command]))
    return (
        f"[Desktop Entry]\n# {comment}\nType=Application\nName=Fight or Flight\n"
        f"Icon=applications-games\nTerminal=true\nExec=/bin/sh -c {arguments}\n"
    )
