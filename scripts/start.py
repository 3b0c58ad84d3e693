"""Install Fight or Flight into `.venv` if need be, then run it. Needs only Python 3.11 or newer.

python scripts/start.py [OPTION...]        runs `fight-or-flight serve [OPTION...]`
python scripts/start.py COMMAND [ARG...]   runs any other command
"""

import hashlib
import importlib.util
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"


def program(name: str) -> str:
    return str(VENV / "Scripts" / f"{name}.exe" if os.name == "nt" else VENV / "bin" / name)


def run_or_exit(command: list[str], advice: str) -> None:
    # Standard output is kept for the command that follows, which may print JSON.
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(advice)


def when_changed(source: Path, stamp: Path, action: Callable[[], None]) -> None:
    """Runs `action`, unless `stamp` shows that it has run since `source` last changed or moved."""
    digest = hashlib.sha256(os.fsencode(source) + source.read_bytes()).hexdigest()
    if not stamp.is_file() or stamp.read_text() != digest:
        action()
        stamp.write_text(digest)


def link_source_in_ascii() -> None:
    """pip writes our folder's path in UTF-8, but Python 3.11 on Windows reads it in the local code page.

    With an accent in that path, it would find no package, or fail to start. A relative path has none.
    """
    for link in VENV.glob("Lib/site-packages/*fight_or_flight.pth"):
        if not link.read_bytes().isascii():
            link.write_text("../../../bridge\n")


def install(extra: str = "") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may be asked to run this file
        sys.exit(f"Fight or Flight needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")

    def pip() -> None:
        print("Installing Fight or Flight into .venv ...", file=sys.stderr, flush=True)
        options = ["--quiet", "--disable-pip-version-check", "--editable", f".[{extra}]" if extra else "."]
        advice = "Could not install. Check the network, or delete .venv, and try again."
        run_or_exit([program("python"), "-m", "pip", "install", *options], advice)
        link_source_in_ascii()

    # venv installs pip last, so a missing pip also shows a .venv that was left half made.
    if not (Path(program("python")).exists() and Path(program("pip")).exists()):
        advice = "Could not make .venv. On Debian or Ubuntu, install python3-venv and try again."
        run_or_exit([sys.executable, "-m", "venv", "--clear", str(VENV)], advice)
    link_source_in_ascii()  # An earlier release, or an interrupted install, may have left a bad link.
    when_changed(ROOT / "pyproject.toml", VENV / f"installed-{extra or 'base'}", pip)


def use_this_checkout() -> None:
    """Lets a script import this checkout's package. A Python that lacks it hands the script to `.venv`'s."""
    if Path(sys.prefix).resolve() != VENV.resolve() and not importlib.util.find_spec("fight_or_flight"):
        install()
        sys.exit(subprocess.call([program("python"), *sys.argv]))
    sys.path.insert(0, str(ROOT / "bridge"))


def main(arguments: list[str]) -> int:
    install()
    first = arguments[0] if arguments else "-"
    if first.startswith("-") and first not in ("-h", "--help", "--version"):
        arguments = ["serve", *arguments]
    command = [program("fight-or-flight"), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)  # it takes over this process, and so gets every signal
    # Windows has no exec. Its console sends Ctrl-C to the command too, so we only wait for it to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
