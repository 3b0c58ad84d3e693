"""How this user runs a command, for advice that can be typed as it stands."""

import shutil
import sys
from pathlib import Path


def typed(arguments: str) -> str:
    in_clone = (Path(sys.prefix).parent / "scripts" / "start.py").is_file()
    if in_clone and not shutil.which("fight-or-flight"):
        return f"{'py' if sys.platform == 'win32' else 'python3'} scripts/start.py {arguments}"
    return f"fight-or-flight {arguments}"
