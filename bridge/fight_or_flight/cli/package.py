import zipfile
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from .. import bundle
from ..paths import as_meant
from ..service.errors import ServiceError
from .terminal import safe


def package(
    *,
    output: Annotated[
        Path, Parameter(metavar="FILE", help="The zip file to write; by default module.zip.")
    ] = Path("module.zip"),
) -> None:
    output = as_meant(output)
    try:
        if output.is_dir():
            output /= "module.zip"
        if output.is_file() and not zipfile.is_zipfile(output):
            raise ServiceError(f"{output} exists, and is not a zip file. Pick another name.")
        output.write_bytes(bundle.archive())
    except OSError as error:
        raise ServiceError(f"{output} cannot be written: {error.strerror}.") from None
    print(f"Wrote {safe(str(output))}")
    print(f"Upload it to your host, or unpack it into Foundry's Data/modules/{bundle.MODULE_ID}.")
