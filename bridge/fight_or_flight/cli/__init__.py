"""The `fight-or-flight` command. Each subcommand is imported only when it runs."""

import os
import sys

from cyclopts import App, CycloptsError, Parameter

from ..bundle import version
from ..hub.errors import ServiceError
from .console.terminal import complain, prepare_streams

# A command is a function in this file of commands/. Its summary is here, so that --help imports none.
COMMANDS = {
    "install": ("install", "Install or update the module in Foundry, and offer a launcher."),
    "serve": ("serve", "Run the service that the Foundry module talks to."),
    "connect": ("connect", "Run the service through a hosted Foundry, as one of its users."),
    "pair": ("pairings", "Print a fresh pairing code."),
    "worlds": ("pairings", "List the paired worlds and their browsers."),
    "unpair": ("pairings", "Unpair a browser or a whole world. Its history is kept."),
    "doctor": ("doctor", "Check the set-up, and say how to put it right."),
    "history": ("history", "List past retreats, or show one in full."),
    "backup": ("backups", "Copy the database, even while the service runs."),
    "restore": ("backups", "Put a backup in place of the database, and keep what it replaces."),
    "package": ("package", "Write the Foundry module as a zip file."),
    "demo": ("demo", "Play a fight through a temporary service, with no Foundry."),
    "resolve": ("encounters", "Roll the retreat in each encounter file."),
    "odds": ("encounters", "Show the modifiers and exact odds of each encounter file, without rolling."),
    "plan": ("encounters", "Find the best ways out of each encounter file."),
}


def _as_meant(arguments: list[str]) -> list[str]:
    match arguments:
        case ["help", *about]:
            return [*about[:1], "--help"]
        case ["pair", *_]:  # Its --world is a switch, so --world=NAME must become two words.
            return [
                part
                for each in arguments
                for part in (each.split("=", 1) if each.startswith("--world=") else [each])
            ]
    return arguments


def main() -> None:
    app = App(
        name="fight-or-flight",
        help="Modifiers, odds and outcomes for running away in D&D 5e.",
        version=version,
        default_parameter=Parameter(show_default=False),
        print_error=False,
        exit_on_error=False,
    )
    for place, (name, (file, summary)) in enumerate(COMMANDS.items()):
        app.command(f"{__name__}.commands.{file}:{name}", name=name, help=summary, sort_key=place)
    prepare_streams()
    for variable in ("FOF_DATA_DIR", "FOF_HOST", "FOF_PORT", "FOF_MESSAGE_RATE"):
        if os.environ.get(variable) == "":  # Docker and systemd pass an empty one for "not set".
            del os.environ[variable]
    arguments = _as_meant(sys.argv[1:])
    try:
        try:
            app(arguments)
        finally:
            sys.stdout.flush()
    except (CycloptsError, ServiceError) as error:
        from .console.failures import report

        sys.exit(report(error, arguments))
    except EOFError:
        # Ctrl-D at a question is no answer, so it must not accept the default.
        sys.exit(130)
    except BrokenPipeError:
        # The reader has left, as `head` does. Python flushes once more on exit, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        if error.filename is None:
            raise
        complain(f"{error.filename} cannot be used: {error.strerror}. Check your access to it.")
        sys.exit(1)
