import json
import zipfile
import zlib
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from ... import bundle
from ...hub.errors import ServiceError
from ...hub.storage.drafts import write_whole
from ...server.paths import as_meant
from ..console.terminal import tell


def package(
    *,
    output: Annotated[
        Path, Parameter(metavar="FILE", help="The zip file to write; by default module.zip.")
    ] = Path("module.zip"),
) -> None:
    output = as_meant(output)
    if output.is_dir():
        output /= "module.zip"
    if output.exists() and not (output.is_file() and _is_ours(output)):
        raise ServiceError(f"{output} exists, and is not a zip of this module. Pick another name.")
    write_whole(output.resolve(), bundle.zip_of(bundle.files()), replace=True)
    tell(f"Wrote {output}")
    print(f"Upload it to your host, or unpack it into Foundry's Data/modules/{bundle.MODULE_ID}.")


def _is_ours(file: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive, archive.open("module.json") as manifest:
            return bool(json.loads(manifest.read(2**20))["id"] == bundle.MODULE_ID)
    except (zipfile.BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, TypeError, ValueError):
        return False
