from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from .. import bundle
from ..service.errors import ServiceError
from .terminal import safe


def package(
    *, output: Annotated[Path, Parameter(help="The zip file to write.")] = Path("module.zip")
) -> None:
    try:
        output.write_bytes(bundle.archive())
    except OSError as error:
        raise ServiceError(f"{output} cannot be written: {error.strerror}.") from None
    print(f"Wrote {safe(str(output))}. Unpack it into Data/modules/{bundle.MODULE_ID} of your Foundry.")
