"""Build the whole module, Python included, and put it into Foundry's data folder. Needs Node 20 or newer."""

import argparse
import sys
from pathlib import Path

from start import use_this_checkout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--foundry-data",
        type=Path,
        metavar="DIR",
        help="Foundry's User Data Path, if it is not found by itself",
    )
    options = parser.parse_args()
    use_this_checkout()

    from runtime import vendor
    from runtime.fetching import BuildError
    from runtime.module import released_files

    from fight_or_flight import bundle
    from fight_or_flight.cli.console.terminal import prepare_streams, tell
    from fight_or_flight.hub.errors import ServiceError
    from fight_or_flight.install.foundry_folder import NoFoundry, find_data
    from fight_or_flight.install.module_folder import install_module, module_folder

    prepare_streams()
    try:
        data = find_data(options.foundry_data)
        tell("Building the module ...")
        vendor.update()
        install_module(data, released_files())
    except NoFoundry as error:
        sys.exit(f"{error} For a hosted game, scripts/release.py builds a zip to upload.")
    except (ServiceError, BuildError) as error:
        sys.exit(str(error))
    tell(
        f"Installed Fight or Flight {bundle.version()} in {module_folder(data)}",
        "Restart Foundry, and turn the module on in your world, under Manage Modules.",
    )


if __name__ == "__main__":
    main()
