"""Build a release's three files. Its version is the one in foundry-module/module.json."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parents[1]


def base_url(typed: str) -> str:
    parts = urlsplit(typed.strip())
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment:
        raise argparse.ArgumentTypeError(
            "give the http or https address of the folder that will hold the files"
        )
    return parts.geturl().rstrip("/")


def build(folder: Path, base: str | None) -> None:
    sys.path.insert(0, str(ROOT / "bridge"))  # this checkout, whichever one is installed
    try:
        from runtime.fetching import BuildError
        from runtime.module import released_files

        from fight_or_flight import bundle
    except ImportError:
        sys.exit("Run this with the Python in .venv, which scripts/start.py makes.")

    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--disable-pip-version-check", "--no-deps"]
    if subprocess.call([*pip, "--wheel-dir", str(folder), str(ROOT)]):
        sys.exit("The wheel could not be built.")
    if not any(folder.glob(f"fight_or_flight-{bundle.version()}-*.whl")):
        sys.exit(f"Python spells the version {bundle.version()} another way. Use plain numbers, as in 1.2.3.")
    links = {"manifest": f"{base}/module.json", "download": f"{base}/module.zip"} if base else None
    try:
        files = released_files(links)
    except BuildError as error:
        sys.exit(str(error))
    (folder / "module.json").write_bytes(files["module.json"])
    (folder / "module.zip").write_bytes(bundle.zip_of(files))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--base-url", type=base_url, metavar="URL", help="where module.json and module.zip will be published"
    )
    parser.add_argument("--output", type=Path, default=ROOT / "dist", metavar="DIR", help="by default, dist")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        build(Path(scratch), options.base_url)
        try:
            options.output.mkdir(parents=True, exist_ok=True)
            for stale in options.output.glob("fight_or_flight-*.whl"):
                stale.unlink()
            for made in sorted(Path(scratch).iterdir()):
                print(shutil.copy(made, options.output))
        except OSError as error:
            sys.exit(f"{options.output} cannot be written: {error.strerror}.")
    if not options.base_url:
        print("With no --base-url, Foundry cannot install from this module.json.", file=sys.stderr)


if __name__ == "__main__":
    main()
