"""`python -m tests.standin`: a sample fight to try in a browser."""

import argparse
import signal
import sys
import threading
import zipfile
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.service_process import ServiceProcess

from . import GM, PLAYER_ONE, PLAYER_TWO, StandIn, World, read_actors, sample_fight
from .runner import MODULE
from .server.routes import _VENDOR, NODE_MODULES

# A file of hundreds of actors is a library to drag from, not an encounter.
MOST_PLACED = 12


def build_world(actors: list[dict]) -> World:
    world = sample_fight(combat=not actors)
    for source in actors:
        actor = world.add_actor(source, owner=PLAYER_ONE if source["type"] == "character" else None)
        if len(actors) <= MOST_PLACED:
            world.add_token(actor)
    if actors:
        world.add_combat()
    return world


def add_macro(world: World) -> None:
    """As the module's set-up would."""
    macro = {
        "_id": "retreatMacro0000",
        "name": "Retreat",
        "type": "script",
        "command": 'game.modules.get("fight-or-flight").api.retreat()',
        "author": world.user_id(GM),
        "ownership": {"default": 2},
    }
    world.documents["macros"].append(macro)
    for user in world.documents["users"]:
        user["hotbar"] = {"1": macro["_id"]}


def unpack(archive: Path, folder: Path) -> None:
    with zipfile.ZipFile(archive) as opened:
        if "module.json" not in opened.namelist():
            raise ValueError("it has no module.json at its root")
        opened.extractall(folder)


def wait_for_interrupt() -> None:
    stopped = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopped.set())
    # Windows delivers Ctrl-C only between waits.
    while not stopped.wait(0.5):
        pass


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tests.standin", description="A sample fight in the Foundry stand-in."
    )
    parser.add_argument("--generation", type=int, choices=(13, 14), help="default: 13, or 14 with dnd5e 6")
    parser.add_argument("--system", choices=("5", "6"), default="5", help="the version of dnd5e; default: 5")
    parser.add_argument(
        "--actors",
        type=Path,
        nargs="+",
        default=[],
        metavar="FILE",
        help=f"dnd5e exports or .jsonl.gz files; they join the fight if there are at most {MOST_PLACED}",
    )
    parser.add_argument(
        "--module-zip", type=Path, metavar="FILE", help="try a release's zip, with no service started"
    )
    parser.add_argument("--port", type=int, default=0, help="default: any free port")
    arguments = parser.parse_args()
    generation = arguments.generation or (14 if arguments.system == "6" else 13)
    if arguments.system == "6" and generation < 14:
        parser.error("dnd5e 6 needs Foundry 14.")
    actors = []
    for path in arguments.actors:
        try:
            actors += read_actors(path)
        except (OSError, EOFError, ValueError) as error:
            parser.error(f"{path}: {error}")
    if not all((NODE_MODULES / folder).is_dir() for folder in _VENDOR.values()):
        sys.exit(
            f'The page needs Node\'s packages. Install Node 20, and run "npm ci" in {NODE_MODULES.parent}'
        )
    world = build_world(actors)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        if arguments.module_zip:
            try:
                unpack(arguments.module_zip, folder)
            except (OSError, ValueError, zipfile.BadZipFile) as error:
                parser.error(f"{arguments.module_zip}: {error}")
        else:
            stack.enter_context(ServiceProcess(folder)).pair(world, [GM])
        module = folder if arguments.module_zip else MODULE
        add_macro(world)
        with StandIn(
            world, generation=generation, system_version=arguments.system, module=module, port=arguments.port
        ) as foundry:
            for label, user in (("GM", GM), ("Player", PLAYER_ONE), ("Player", PLAYER_TWO)):
                print(f"{label}: {foundry.url_for(user, spread=False)}", flush=True)
            wait_for_interrupt()


if __name__ == "__main__":
    main()
