"""Build a release's manifest, zip and wheel. Its version is the one in foundry-module/module.json."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from start import ROOT, use_this_checkout

_LATEST = "/releases/latest/download"


def web_address(typed: str) -> str:
    parts = urlsplit(typed.strip())
    has_extras = parts.query or parts.fragment or "@" in parts.netloc
    if parts.scheme not in ("http", "https") or not parts.netloc or has_extras:
        raise argparse.ArgumentTypeError("give an http or https address, with no login or query in it")
    return parts.geturl().rstrip("/").removesuffix(".git")


def own_repository() -> str | None:
    """The repository whose workflow is running, or else this clone's origin if that is on GitHub."""
    if name := os.environ.get("GITHUB_REPOSITORY"):
        return f"{os.environ.get('GITHUB_SERVER_URL', 'https://github.com')}/{name}"
    if not shutil.which("git"):
        return None
    origin = subprocess.run(["git", "remote", "get-url", "origin"], cwd=ROOT, capture_output=True, text=True)
    found = re.search(r"[/@]github\.com[:/]([\w.-]+/[\w.-]+?)(\.git)?/?$", origin.stdout.strip())
    return f"https://github.com/{found[1]}" if found else None


def links(version: str, repository: str | None, base: str | None) -> dict[str, str]:
    """`manifest` names the newest release, so that Foundry finds updates. `download` names this one."""
    if base and base.endswith(_LATEST):
        repository, base = base.removesuffix(_LATEST), None
    found = {"license": "LICENSE"}
    if repository:
        files = f"{repository}/blob/v{version}"
        found = {
            "url": repository,
            "manifest": f"{repository}{_LATEST}/module.json",
            "download": f"{repository}/releases/download/v{version}/module.zip",
            "license": f"{files}/LICENSE",
            "readme": f"{files}/README.md",
            "changelog": f"{files}/CHANGELOG.md",
            "bugs": f"{repository}/issues",
        }
    if base:
        found |= {"manifest": f"{base}/module.json", "download": f"{base}/module-{version}.zip"}
    return found


def build(folder: Path, repository: str | None, base: str | None) -> None:
    from runtime.fetching import BuildError
    from runtime.module import released_files

    from fight_or_flight import bundle

    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--disable-pip-version-check", "--no-deps"]
    if subprocess.call([*pip, "--wheel-dir", str(folder), str(ROOT)]):
        sys.exit("The wheel could not be built.")
    if not any(folder.glob(f"fight_or_flight-{bundle.version()}-*.whl")):
        sys.exit(f"Python spells the version {bundle.version()} another way. Use plain numbers, as in 1.2.3.")
    addresses = links(bundle.version(), repository, base)
    try:
        files = released_files(addresses)
    except BuildError as error:
        sys.exit(str(error))
    (folder / "module.json").write_bytes(files["module.json"])
    (folder / addresses.get("download", "module.zip").rpartition("/")[2]).write_bytes(bundle.zip_of(files))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--repository", type=web_address, metavar="URL", help="its page on GitHub; by default, this clone's"
    )
    parser.add_argument(
        "--base-url", type=web_address, metavar="URL", help="a web folder that will hold the files instead"
    )
    parser.add_argument("--output", type=Path, default=ROOT / "dist", metavar="DIR", help="by default, dist")
    options = parser.parse_args()
    use_this_checkout()
    repository = options.repository or own_repository()
    with TemporaryDirectory() as scratch:
        build(Path(scratch), repository, options.base_url)
        try:
            options.output.mkdir(parents=True, exist_ok=True)
            for stale in options.output.glob("fight_or_flight-*.whl"):
                stale.unlink()
            for made in sorted(Path(scratch).iterdir()):
                print(shutil.copy(made, options.output))
        except OSError as error:
            sys.exit(f"{options.output} cannot be written: {error.strerror}.")
    if not (repository or options.base_url):
        print(
            "With no --repository, module.json has no links. The zip can still be uploaded.", file=sys.stderr
        )


if __name__ == "__main__":
    main()
