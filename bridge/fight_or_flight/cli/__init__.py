"""The `fight-or-flight` command. Each subcommand is a file here, imported only when it runs."""

import os
import sys

from cyclopts import App

from ..bundle import version
from ..service.errors import ServiceError
from .terminal import complain, plain, prepare_streams

# A command NAME is the function NAME in NAME.py. Its summary is here, so that --help imports none.
COMMANDS = {
    "serve": "Run the service that the Foundry module talks to.",
    "connect": "Run the service through a hosted Foundry, as one of its users.",
    "pair": "Print a fresh pairing code.",
    "package": "Write the Foundry module as a zip file.",
    "demo": "Play a fight through a temporary service, with no Foundry.",
    "resolve": "Roll the retreat in each encounter file.",
    "odds": "Show the modifiers and exact odds of each encounter file, without rolling.",
}


def main() -> None:
    app = App(
        name="fight-or-flight",
        help="Modifiers, odds and outcomes for running away in D&D 5e.",
        version=version,
        error_formatter=lambda error: plain(f"fight-or-flight: {error}"),
    )
    for place, (name, summary) in enumerate(COMMANDS.items()):
        app.command(f"{__name__}.{name}:{name}", name=name, help=summary, sort_key=place)
    prepare_streams()
    try:
        try:
            app()
        finally:
            sys.stdout.flush()
    except ServiceError as error:
        complain(str(error))
        sys.exit(1)
    except BrokenPipeError:
        # The reader has left, as `head` does. Python flushes once more on exit, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
