import os
import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from ..bundle import version
from ..foundry_folder import NoFoundry, find_data
from ..installing import install_module, installed_version, is_current, module_folder
from ..launcher import launcher_path, write_launcher
from ..service.config import DEFAULT_PORT, configure
from ..service.errors import ServiceError
from ..service.hosted.address import candidates
from .invocation import typed
from .options import DataDir, FoundryData, Port
from .terminal import ask, confirm, safe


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
    asking = launcher is None and sys.stdin is not None and sys.stdin.isatty()
    start = _connect(connect, user) if connect is not None or user is not None else None
    data = None
    if foundry_data or not (hosted or start):
        try:
            data = find_data(foundry_data)
        except NoFoundry as missing:
            if not asking:
                raise ServiceError(f"{missing} If your game is hosted elsewhere, add --hosted.") from None
            data, start = _ask_where(missing)
    if data:
        _put_module(data)

    path = launcher_path()
    if launcher is None:
        asked_for = hosted or start is not None or data is None
        launcher = asked_for or (asking and _wants_launcher(path))
    if launcher:
        # -P keeps stray Python files on the desktop from being imported.
        command = [
            sys.executable,
            "-P",
            "-m",
            "fight_or_flight",
            *(start or ["serve", f"--port={config.port}"]),
        ]
        write_launcher(path, [*command, f"--data-dir={config.data_dir}"])
        print(f"Made the launcher {safe(str(path))}")

    if launcher or os.path.lexists(path):
        how = f'double-click "{path.stem}" in {path.parent}'
        if path.suffix == ".desktop":
            how += ' (you may first have to right-click it and pick "Allow Launching")'
    elif start:
        how = typed("connect URL --user NAME")
    else:
        flags = (f" --port {port}" if port else "") + (f' --data-dir "{config.data_dir}"' if data_dir else "")
        how = typed(f"serve{flags}")
    _say_next(how, local=data is not None, port=None if start else config.port)


def _connect(url: str | None, user: str | None) -> list[str]:
    url, user = (url or "").strip(), (user or "").strip()
    if not url or not user:
        raise ServiceError(
            "A launcher for connect needs both an address and a user: --connect URL --user NAME"
        )
    candidates(url)  # refuses what connect would refuse, such as a password in the address
    # An invitation link may carry a key after the path.
    return ["connect", url.partition("?")[0].partition("#")[0], f"--user={user}"]


def _ask_where(missing: NoFoundry) -> tuple[Path | None, list[str] | None]:
    """The `Data` folder if Foundry is here, and `connect`'s arguments if the GM links that way."""
    print(f"Foundry's data folder was not found. Looked in: {safe(missing.places)}")
    if folder := ask("Paste Foundry's User Data Path, or press Enter if your game is hosted elsewhere:"):
        return find_data(Path(folder)), None
    if not confirm("Put a launcher on your desktop?", default=True):
        raise ServiceError(f"Nothing was installed. For a module to upload to your host: {typed('package')}")
    if url := ask("If you link with connect, paste your game's address. If not, press Enter:"):
        return None, _connect(url, ask("The Foundry user that the service logs in as:"))
    return None, None


def _put_module(data: Path) -> None:
    before, folder = installed_version(data), safe(str(module_folder(data)))
    if is_current(data):
        print(f"The module {version()} is already installed in {folder}")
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
