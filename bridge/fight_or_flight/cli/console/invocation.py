"""How this user runs a command, for advice that can be typed as it stands, in any folder."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path

from ...server.config import default_data_dir

UPDATE_WITH_PYTHON = "Update it from Foundry, or from a clone with scripts/install_module.py."


def typed(arguments: str, data_dir: Path | None = None) -> str:
    """Names `data_dir` unless it is the default. A variable does not count: another window may lack it."""
    if data_dir and (data_dir != default_data_dir() or os.environ.get("FOF_DATA_DIR")):
        arguments += f" --data-dir {quoted(data_dir)}"
    return f"{_program()} {arguments}"


def quoted(argument: Path | str, platform: str = sys.platform) -> str:
    text = str(argument)
    if platform != "win32":
        return shlex.quote(text)
    return text if re.fullmatch(r"[\w.:/\\-]+", text) else f'"{text}"'


def _program() -> str:
    script = Path(sys.prefix).parent / "scripts" / "start.py"
    if script.is_file():
        python = "python3" if sys.platform != "win32" else "py" if shutil.which("py") else "python"
        return f"{python} {quoted(script)}"
    if shutil.which("fight-or-flight"):
        return "fight-or-flight"
    return f"{quoted(sys.executable)} -m fight_or_flight"
