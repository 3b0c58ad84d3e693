"""Flags that several commands share."""

from pathlib import Path
from typing import Annotated, TypeAlias

from cyclopts import Parameter

DataDir: TypeAlias = Annotated[
    Path | None,
    Parameter(
        metavar="DIR",
        help="The folder of the database. Also FOF_DATA_DIR; by default, your user data folder.",
    ),
]
Port: TypeAlias = Annotated[
    int | None, Parameter(metavar="PORT", help="The service's port. Also FOF_PORT; by default 8720.")
]
FoundryData: TypeAlias = Annotated[
    Path | None,
    Parameter(metavar="DIR", help="Foundry's User Data Path, if it is not found by itself."),
]
