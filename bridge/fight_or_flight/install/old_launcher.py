"""What a launcher from an earlier `install` runs. This undoes the quoting in `launcher.py`."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple


class Start(NamedTuple):
    """How the service is started: `serve` and its port, or `connect` and its address and user."""

    command: list[str]
    data_dir: Path

    @property
    def port(self) -> int | None:
        return int(self.command[1].removeprefix("--port=")) if self.command[0] == "serve" else None


def old_start(path: Path) -> Start | None:
    """None if there is no launcher, or it is not as `install` writes them."""
    try:
        words = _words(path.read_text(encoding="utf-8"), path.suffix)
        words = words[words.index("fight_or_flight") + 1 :]
    except (OSError, ValueError):
        return None
    match words:
        case ["serve", port, folder, *_] if re.fullmatch(r"--port=\d{1,5}", port):
            command = words[:2]
        case ["connect", _, user, folder, *_] if user.startswith("--user="):
            command = words[:3]
        case _:
            return None
    flag, _, value = folder.partition("=")
    return Start(command, Path(value)) if flag == "--data-dir" else None


def _words(text: str, suffix: str) -> list[str]:
    if suffix == ".command":
        return shlex.split(text)
    text = re.sub("%%|%USERPROFILE%", lambda found: "%" if found[0] == "%%" else str(Path.home()), text)
    if suffix == ".cmd":
        words = [word.replace('""', '"') for word in re.findall(r'"((?:[^"]|"")*)"', text)]
        return [re.sub(r'(\\+)\1(?="|$)', r"\1", word) for word in words]
    words = re.findall(r'"((?:[^"\\]|\\.)*)"', text.replace("\\\\", "\\"))
    return [re.sub(r"\\(.)", r"\1", word) for word in words]
