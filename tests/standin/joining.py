"""Serves a script and all that it imports as one file. Fetching them one by one is half of a test's time."""

import json
import subprocess
from functools import cache
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory

from aiohttp import web

_PROGRAMS = Path(__file__).parents[2] / "node_modules" / ".bin"


def _esbuild(folder: Path, source: str, *flags: str) -> str:
    command = [which("esbuild", path=_PROGRAMS), "--bundle", "--format=esm", "--keep-names", *flags]
    return subprocess.run(
        command, cwd=folder, input=source, stdout=subprocess.PIPE, encoding="utf-8", check=True
    ).stdout


def _imported_by(folder: Path, entry: str) -> list[str]:
    with TemporaryDirectory() as scratch:
        flags = [f"--metafile={scratch}/meta.json", f"--outfile={scratch}/out.mjs", "--log-level=error"]
        _esbuild(folder, f'import "./{entry}";', *flags)
        inputs = json.loads(Path(scratch, "meta.json").read_bytes())["inputs"]
    return [name for name in inputs if name not in (entry, "<stdin>")]


@cache
def _scripts(folder: Path, entry: str) -> dict[str, str]:
    """By path. A test that imports one of the parts gets the copy that the page is running."""
    parts = _imported_by(folder, entry)
    exports = [f'export * as "{name}" from "./{name}";' for name in parts]
    scripts = {entry: _esbuild(folder, "\n".join([f'import "./{entry}";', *exports]))}
    for name in parts:
        whole = "./" + "../" * name.count("/") + entry
        # `import()` resolves a module that exports `then` as it would any promise.
        scripts[name] = f'import {{ "{name}" as part }} from "{whole}"; export const then = (go) => go(part);'
    return scripts


def middleware(entries: dict[str, tuple[Path, str]]):
    """`entries` has each route's folder, and the script in it that the page loads."""
    served = {
        f"{route}/{name}": text for route, entry in entries.items() for name, text in _scripts(*entry).items()
    }

    @web.middleware
    async def serve(request, handler):
        if request.path not in served:
            return await handler(request)
        headers = {"Cache-Control": "max-age=3600"}
        return web.Response(text=served[request.path], content_type="text/javascript", headers=headers)

    return serve
