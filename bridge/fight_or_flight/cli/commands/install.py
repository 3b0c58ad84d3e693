from pathlib import Path
from typing import Annotated

from cyclopts import CycloptsError, Parameter

from ... import bundle
from ...hub.errors import ServiceError
from ...install.foundry_folder import NoFoundry, find_data
from ...install.launcher import Launcher, LaunchSettings, launcher_path
from ...install.module_folder import has_python, install_module, installed_version, is_current, module_folder
from ...server.config import DEFAULT_PORT, default_data_dir
from ...server.hosted.address import candidates
from ..arguments.options import DataDir, FoundryData, Port, PortFromVariable, fixed_port
from ..console.invocation import UPDATE_WITH_PYTHON, quoted, typed
from ..console.questions import ask, confirm
from ..console.terminal import complain, has_keyboard, tell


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
    given: dict[str, object] = {}
    if port is not None:
        given["port"] = int(fixed_port(port))
    if data_dir:
        given["data_dir"] = data_dir
    if hosted or (port and not isinstance(port, PortFromVariable)):
        given |= {"url": None, "user": None}
    if connect is not None or user is not None:
        given |= _login(connect, user)
    elsewhere = hosted or connect is not None
    asking = launcher is None and has_keyboard()
    desktop = Launcher(launcher_path())

    data = None
    if foundry_data or not elsewhere:
        data = _find_foundry(foundry_data, asking=asking, optional=desktop.exists())
    if data:
        _put_module(data)
    elif not elsewhere and not desktop.exists():
        given, elsewhere = given | _ask_login(), True

    stored = desktop.settings()
    # The user need give only what is to change. The rest stays as the launcher has it.
    settings = (stored or LaunchSettings(port=DEFAULT_PORT, data_dir=default_data_dir())).model_copy(
        update=given
    )
    if launcher or (launcher is None and (elsewhere or (asking and _wants_launcher(desktop)))):
        _put_launcher(desktop, settings)
    elif desktop.exists() and given and settings != stored:
        tell("Your launcher keeps its old settings. To change it, run this again with --launcher.")
    _say_next(desktop, settings, local=data is not None)


def _login(url: str | None, user: str | None) -> dict[str, str]:
    url, user = (url or "").strip(), (user or "").strip()
    if not url or not user:
        raise CycloptsError("A launcher for connect needs an address and a user: --connect URL --user NAME.")
    candidates(url)  # This refuses what connect would refuse, such as a password in the address.
    # An invitation link may carry a key after the path, and that must not be stored.
    return {"url": url.partition("?")[0].partition("#")[0], "user": user}


def _find_foundry(given: Path | None, *, asking: bool, optional: bool) -> Path | None:
    """Returns Foundry's `Data` folder, or None if Foundry is on another computer."""
    try:
        return find_data(given)
    except NoFoundry as missing:
        if not asking and not optional:
            raise ServiceError(f"{missing} If your game is hosted elsewhere, add --hosted.") from None
        tell(f"Foundry's data folder was not found. Looked in: {missing.places}")
    question = "Paste Foundry's User Data Path, or press Enter if your game is hosted elsewhere"
    while asking and (folder := ask(question)):
        try:
            return find_data(Path(folder))
        except ServiceError as error:
            complain(str(error).replace(" with --foundry-data", ""))
    return None


def _ask_login() -> dict[str, str]:
    """Returns nothing if the GM does not link with `connect`."""
    if not confirm("Put a launcher on your desktop?", default=True):
        raise ServiceError(f"Nothing was installed. For a module to upload to your host: {typed('package')}")
    while url := ask("If you link with connect, paste your game's address. If not, press Enter"):
        try:
            candidates(url)
        except ServiceError as error:
            complain(str(error))
            continue
        while not (user := ask("The Foundry user that the service logs in as")):
            pass
        return _login(url, user)
    return {}


def _put_module(data: Path) -> None:
    before, folder, version = installed_version(data), module_folder(data), bundle.version()
    if is_current(data):
        tell(f"The module {version} is already installed in {folder}")
    elif has_python(data):  # This command's copy has none, so it would break worlds that run built in.
        tell(f"The module in {folder} has Python in it, and is left as it is. {UPDATE_WITH_PYTHON}")
    else:
        install_module(data, bundle.files())
        replaced = f", in place of {before}," if before and before != version else ""
        tell(f"Installed the module {version}{replaced} in {folder}")


def _wants_launcher(desktop: Launcher) -> bool:
    if desktop.path.exists():
        return confirm("You already have a launcher. Replace it?", default=False)
    return confirm("Put a launcher on your desktop, to start the service with a double click?", default=True)


def _put_launcher(desktop: Launcher, settings: LaunchSettings) -> None:
    if kept := desktop.write(settings):
        tell(
            f"Your old launcher did not store its settings, so it is kept as {kept.path}",
            f"  It runs:  {kept.quoted_arguments()}",
            f"  The new one runs:  {' '.join(settings.arguments())}",
            "  If they differ, run this again with --launcher and the old one's settings.",
        )
    tell(f"Made the launcher {desktop.path}")


def _say_next(desktop: Launcher, wanted: LaunchSettings, *, local: bool) -> None:
    path = desktop.path
    if desktop.exists():
        settings, start = desktop.settings(), f'double-click "{path.stem}" in {path.parent}'
        if path.suffix == ".desktop":
            start += ' (you may first have to right-click it and pick "Allow Launching")'
    else:
        settings, start = wanted, typed(" ".join(map(quoted, wanted.command())), wanted.data_dir)
    if settings and settings.url:
        pair = "pick the service's user, and enter the pairing code"
    elif settings and settings.port != DEFAULT_PORT:
        pair = f"enter the address 127.0.0.1:{settings.port} and the service's pairing code"
    else:
        pair = "enter the pairing code that the service prints"
    upload = f"Upload the module's zip. To get it: {typed('package')}"
    tell(
        "",
        "Next:",
        f"  1. {'Restart Foundry, if it is open.' if local else upload}",
        f"  2. Start the service: {start}",
        "  3. In your world, turn on Fight or Flight under Manage Modules.",
        f"  4. In its set-up window, {pair}.",
    )
