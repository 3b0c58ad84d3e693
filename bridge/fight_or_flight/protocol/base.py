"""The base model and the bounded values that every incoming message is made of."""

from typing import Annotated, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from ..rules import limits

NOTE_LENGTH = 4_000
USERS = 500

Id: TypeAlias = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
Key: TypeAlias = Annotated[str, Field(min_length=1, max_length=limits.NAME_LENGTH)]
Label: TypeAlias = Annotated[str, Field(max_length=limits.NAME_LENGTH)]
Note: TypeAlias = Annotated[str, Field(max_length=NOTE_LENGTH)]
Whole: TypeAlias = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
Natural: TypeAlias = Annotated[int, Field(ge=0, le=limits.NUMBER)]
Amount: TypeAlias = Annotated[float, Field(ge=0, le=limits.NUMBER, allow_inf_nan=False)]


class Model(BaseModel):
    # Unknown fields are ignored, so that a later module can add one without a new protocol version.
    model_config = ConfigDict(defer_build=True)
