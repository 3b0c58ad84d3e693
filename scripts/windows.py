"""Try Fight or Flight on Windows' own Python, under Wine. Needs Linux, `wine`, `ld` and `micromamba`.

python scripts/windows.py                 a GM's first day, then the tests that need no browser
python scripts/windows.py first-day       only the first day
python scripts/windows.py PYTEST_ARG...   only these tests
"""

import os
import re
import select
import shutil
import socket
import subprocess
import sys
import termios
import tty
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import wine

PATIENCE_SECONDS = 300  # of silence; the first command installs everything
START = ["python", r"scripts\start.py"]
ENTER, CTRL_C = b"\r", b"\x03"
_CURSOR_CODES = re.compile(r"\x1b\[[\d;?]*[a-zA-Z]|\x1b\][^\x07]*\x07")


class Window:
    """A Windows console. Wine makes one when it is started on a terminal."""

    def __init__(self, terminal: int) -> None:
        self._terminal, self._shown = terminal, b""

    def press(self, keys: bytes) -> None:
        os.write(self._terminal, keys)

    def expect(self, words: str, times: int = 1) -> None:
        """Spaces are ignored, since a console wraps lines, and draws a space by moving its cursor."""
        while "".join(self._text().split()).count("".join(words.split())) < times:
            more = b""
            with suppress(OSError):  # it has closed
                if select.select([self._terminal], [], [], PATIENCE_SECONDS)[0]:
                    more = os.read(self._terminal, 4096)
            if not more:
                sys.exit(f"{self._text()}\nThe console did not show: {words}")
            self._shown += more

    def _text(self) -> str:
        return _CURSOR_CODES.sub(" ", self._shown.decode(errors="replace"))


@contextmanager
def console(*command: str, ends_well: bool = True) -> Iterator[Window]:
    print(f"== {' '.join(command)}", flush=True)
    ours, theirs = os.openpty()
    # Wine sets this only at its first read, and an Enter before that would arrive as a line feed.
    modes = termios.tcgetattr(theirs)
    modes[tty.IFLAG] &= ~termios.ICRNL
    termios.tcsetattr(theirs, termios.TCSANOW, modes)
    with subprocess.Popen(
        ["wine", *command],
        cwd=wine.PROJECT,
        env=wine.ENVIRONMENT,
        preexec_fn=lambda: os.login_tty(theirs),
    ) as process:
        os.close(theirs)
        try:
            yield Window(ours)
            if process.wait(PATIENCE_SECONDS) and ends_well:
                sys.exit(f"It ended with status {process.returncode}.")
        finally:
            os.close(ours)
            process.kill()


def shows(words: str, *arguments: str) -> None:
    with console(*START, *arguments) as window:
        window.expect(words)


def first_day() -> None:
    local = wine.HOME / "AppData" / "Local"
    launcher = wine.HOME / "Desktop" / "Fight or Flight.cmd"
    launcher.unlink(missing_ok=True)
    for folder in ("FoundryVTT", "fight-or-flight"):
        shutil.rmtree(local / folder, ignore_errors=True)
    (local / "FoundryVTT" / "Data").mkdir(parents=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])

    shows("Chance to escape", "demo")
    shows("(Ghoul ×5)", "odds", r"examples\ghouls.json")
    with console(*START, "install", "--port", port) as window:
        window.expect("Put a launcher on your desktop")
        window.press(ENTER)
        window.expect(f"Made the launcher {wine.on_windows(launcher)}")
    # Wine's cmd dies at Ctrl-C and takes its console along, as when a GM closes the launcher's window.
    by_hand, by_launcher = [*START, "--port", port], ["cmd", "/c", "call", wine.on_windows(launcher)]
    for start in (by_launcher, by_hand):
        with console(*start, ends_well=start is by_hand) as window:
            window.expect("Press Enter here")
            shows("No problem found.", "doctor")
            window.press(ENTER)
            window.expect("Pairing code:", times=2)
            window.press(CTRL_C)
            if start is by_hand:
                window.expect("Stopped.")


def run_tests(arguments: Sequence[str]) -> int:
    install = "import sys; sys.path[0] = 'scripts'; import start; start.install('dev')"
    pytest = [r".venv\Scripts\python.exe", "-m", "pytest", "-q", "--tb=short", "-m", "not browser"]
    return wine.run("python", "-c", install) or wine.run(*pytest, *arguments)


def main(arguments: Sequence[str] = ()) -> int:
    wine.prepare()
    only_first_day = list(arguments) == ["first-day"]
    if only_first_day or not arguments:
        first_day()
    return 0 if only_first_day else run_tests(arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
