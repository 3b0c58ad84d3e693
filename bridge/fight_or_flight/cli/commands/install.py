import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from ...bundle import version
from ...hub.errors import ServiceError
from ...install.foundry_folder import NoFoundry, find_data
from ...install.launcher import launcher_path, write_launcher
from ...install.module_folder import install_module, installed_version, is_current, module_folder
from ...install.old_launcher import Start, old_start
from ...server.config import DEFAULT_PORT, Config, UsageError, configure
from ...server.hosted.address import candidates
from ..arguments.options import DataDir, FoundryData, Port
from ..console.invocation import quoted, typed
from ..console.terminal import ask, complain, confirm, has_keyboard, safe


def install(
    *,
    foundry_data: FoundryData = None,
    launcher: Annotated[
        bool | None, Parameter(help="Put a launcher on the desktop, or do not. By default you are asked.")
    ] = None,
    hosted: Annotated[
        bool, Parameter(help="Foundry is on another computer: make only the launcher.", negative=())
    ] = False,
    connect: Annotated[
        str | None, Parameter(metavar="URL", help="Make a launcher that runs connect with this address.")
    ] = None,
    user: Annotated[
        str | None, Parameter(metavar="NAME", help="With --connect: the Foundry user to log in as.")
    ] = None,
    port: Port = None,
    data_dir: DataDir = None,
) -> None:
    config = configure(port=port, data_dir=data_dir)
    config.fixed_port()
    path = launcher_path()
    old = old_start(path)
    asking = launcher is None and has_keyboard()
    command = _connect(connect, user) if connect is not None or user is not None else None
    asked_for = hosted or command is not None
    data = None
    if foundry_data or not asked_for:
        try:
            data = find_data(foundry_data)
        except NoFoundry as missing:
            if asking:
                data = _ask_where(missing)
            elif not old:
                raise ServiceError(f"{missing} If your game is hosted elsewhere, add --hosted.") from None
            else:
                print(safe(str(missing)))
            if not data and not old:
                command, asked_for = _ask_link(), True
    if data:
        _put_module(data)

    start = _start(config, command, old, direct=hosted or port is not None)
    if launcher is None:
        launcher = asked_for or (asking and _wants_launcher(path))
    if launcher:
        # -P keeps stray Python files on the desktop from being imported.
        program = [sys.executable, "-P", "-m", "fight_or_flight"]
        write_launcher(path, [*program, *start.command, f"--data-dir={start.data_dir}"])
        print(f"Made the launcher {safe(str(path))}")
    elif old and old != start:
        print("Your launcher keeps its old settings. To change it, run this again with --launcher.")
        start = old

    if launcher or old:
        how = f'double-click "{path.stem}" in {path.parent}'
        if path.suffix == ".desktop":
            how += ' (you may first have to right-click it and pick "Allow Launching")'
    else:
        how = typed(" ".join(map(quoted, start.command)), start.data_dir)
    _say_next(how, local=data is not None, port=start.port)


def _start(config: Config, connect: list[str] | None, old: Start | None, *, direct: bool) -> Start:
    """What was not asked for stays as the old launcher has it."""
    given = config.model_fields_set
    folder = old.data_dir if old and "data_dir" not in given else config.data_dir
    if connect:
        return Start(connect, folder)
    if old and ("port" not in given if old.port else not direct):
        return Start(old.command, folder)
    return Start(["serve", f"--port={config.port}"], folder)


def _connect(url: str | None, user: str | None) -> list[str]:
    url, user = (url or "").strip(), (user or "").strip()
    if not url or not user:
        raise UsageError("A launcher for connect needs an address and a user: --connect URL --user NAME.")
    candidates(url)  # refuses what connect would refuse, such as a password in the address
    # An invitation link may carry a key after the path.
    return ["connect", url.partition("?")[0].partition("#")[0], f"--user={user}"]


def _ask_where(missing: NoFoundry) -> Path | None:
    """The `Data` folder, or None if Foundry is elsewhere."""
    print(f"Foundry's data folder was not found. Looked in: {safe(missing.places)}")
    while folder := ask("Paste Foundry's User Data Path, or press Enter if your game is hosted elsewhere:"):
        try:
            return find_data(Path(folder))
        except ServiceError as error:
            complain(str(error).replace(" with --foundry-data", ""))
    return None


def _ask_link() -> list[str] | None:
    """`connect`'s arguments, if the GM links that way."""
    if not confirm("Put a launcher on your desktop?", default=True):
        raise ServiceError(f"Nothing was installed. For a module to upload to your host: {typed('package')}")
    while url := ask("If you link with connect, paste your game's address. If not, press Enter:"):
        try:
            candidates(url)
        except ServiceError as error:
            complain(str(error))
            continue
        while not (user := ask("The Foundry user that the service logs in as:")):
            pass
        return _connect(url, user)
    return None


def _put_module(data: Path) -> None:
    before, folder = installed_version(data), safe(str(module_folder(data)))
    if is_current(data):
        print(f"The module {version()} is already installed in {folder}")
        return
    if (module_folder(data) / "runtime").is_dir():  # our copy has no Python, and built-in worlds need it
        print(f"The module in {folder} is a release's, and is left as it is. Update it from Foundry.")
        return
    install_module(data)
    replaced = f", in place of {safe(before)}," if before and before != version() else ""
    print(f"Installed the module {version()}{replaced} in {folder}")


def _wants_launcher(path: Path) -> bool:
    if path.exists():
        return confirm("You already have a launcher. Replace it?", default=False)
    return confirm("Put a launcher on your desktop, to start the service with a double click?", default=True)


def _say_next(how: str, *, local: bool, port: int | None) -> None:
    first = (
        "Restart Foundry, if it is open."
        if local
        else f"Upload the module's zip. To get it: {typed('package')}"
    )
    if port is None:
        pair = "In its set-up window, pick the service's user, and enter the pairing code."
    elif port == DEFAULT_PORT:
        pair = "In its set-up window, enter the pairing code that the service prints."
    else:
        pair = f"In its set-up window, enter the address 127.0.0.1:{port} and the service's pairing code."
    steps = [
        first,
        f"Start the service: {how}",
        "In your world, turn on Fight or Flight under Manage Modules.",
        pair,
    ]
    print("\nNext:", *(f"  {number}. {safe(step)}" for number, step in enumerate(steps, 1)), sep="\n")
