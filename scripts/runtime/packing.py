"""Puts Pyodide, the wheels and this checkout's package together as the module's `runtime/` folder."""

import gzip
import io
import json
import shutil
import tarfile
import zipfile
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from . import fetching
from .fetching import CACHE, HERE, ROOT

_AS_THEY_ARE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_LICENCES = "MPL-2.0 Python-2.0.1 MIT Apache-2.0 BSD-2-Clause BSD-3-Clause 0BSD Zlib bzip2-1.0.6"
_UNUSED = ("pydantic/v1/", "pydantic/mypy.py")


def runtime_files() -> dict[str, bytes]:
    """By path within the module. The last build is used again until anything in it changes."""
    CACHE.mkdir(exist_ok=True)
    ours = _package()
    inputs = ours | _files(HERE, HERE.glob("*.*"))
    name = sha256(repr(sorted(inputs.items())).encode()).hexdigest()[:16]
    built = CACHE / f"built-{name}.zip"
    with FileLock(CACHE / "lock"):
        if not built.is_file():
            for stale in CACHE.glob("built-*"):
                stale.unlink()
            draft = built.with_suffix(".part")
            draft.write_bytes(_zip(_build(ours), zipfile.ZIP_STORED))
            draft.rename(built)
        return {f"runtime/{name}": content for name, content in _unzip(built).items()}


def _package() -> dict[str, bytes]:
    """As in the wheel, but with only those of the module's files that Python can have a use for."""
    bridge, package = ROOT / "bridge", ROOT / "bridge" / "fight_or_flight"
    data = _files(ROOT, (ROOT / "foundry-module" / name for name in ("module.json", "lang/en.json")))
    return _files(bridge, package.rglob("*")) | {
        f"{package.name}/{name}": text for name, text in data.items()
    }


def _build(ours: dict[str, bytes]) -> dict[str, bytes]:
    pyodide = fetching.untar(fetching.PYODIDE)
    spdx = fetching.untar(fetching.SPDX)
    theirs = {name: data for wheel in fetching.wheels(CACHE) for name, data in _unzip(wheel).items()}
    packages = ours | {name: data for name, data in theirs.items() if not name.startswith(_UNUSED)}
    compiled = _compiled(pyodide, packages)
    stdlib = _unzip(io.BytesIO(pyodide["python_stdlib.zip"]))
    # With no packages listed, Pyodide has none that it could fetch from elsewhere.
    lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
    return {
        **{name: pyodide[name] for name in _AS_THEY_ARE},
        "pyodide-lock.json": json.dumps(lock).encode(),
        "python_stdlib.zip": _zip(_with_bytecode(stdlib, _under("stdlib/", compiled))),
        # Not .tgz, which some servers label so that the browser unzips it on the way.
        "packages.bin": _tar(_with_bytecode(packages, _under("packages/", compiled))),
        "licences/README.txt": (HERE / "licences.txt").read_bytes(),
        **{
            f"licences/{name}.txt": json.loads(spdx[f"licenses/{name}.json"])["licenseText"].encode()
            for name in _LICENCES.split()
        },
        **{
            f"licences/{name.partition('-')[0]}.txt": data
            for name, data in theirs.items()
            if name.endswith((".dist-info/licenses/LICENSE", ".dist-info/LICENSE"))
        },
    }


def _compiled(pyodide: Mapping[str, bytes], packages: Mapping[str, bytes]) -> dict[str, bytes]:
    """Bytecode is particular to a version of Python, so the runtime itself makes it, under Node."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, content in {**pyodide, "packages.zip": _zip(packages, zipfile.ZIP_STORED)}.items():
            (folder / name).write_bytes(content)
        for name in ("compile.mjs", "compile.py"):
            shutil.copy(HERE / name, folder)
        command = [fetching.node_tool("node"), "compile.mjs"]
        fetching.run(command, "The package does not start in the browser's Python.", folder)
        return _unzip(folder / "compiled.zip")


def _with_bytecode(files: Mapping[str, bytes], compiled: Mapping[str, bytes]) -> dict[str, bytes]:
    """It takes the place of its source, which would only take memory."""
    return {name: data for name, data in files.items() if f"{name}c" not in compiled} | dict(compiled)


def _under(prefix: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name.removeprefix(prefix): data for name, data in files.items() if name.startswith(prefix)}


def _files(base: Path, paths: Iterable[Path]) -> dict[str, bytes]:
    wanted = (path for path in paths if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(base).as_posix(): path.read_bytes() for path in wanted}


def _unzip(file: Path | io.BytesIO) -> dict[str, bytes]:
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _zip(files: Mapping[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    """With no dates in it, so that the same inputs give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return buffer.getvalue()


def _tar(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.GNU_FORMAT) as archive:
        for name, content in sorted(files.items()):
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return gzip.compress(buffer.getvalue(), mtime=0)
