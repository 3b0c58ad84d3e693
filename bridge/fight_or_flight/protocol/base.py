"""The base model and the bounded values that every incoming message is made of."""

from datetime import UTC, datetime
from typing import Annotated, Any, TypeAlias

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from ..rules import limits

NOTE_LENGTH = 4_000
USERS = 500
LISTED = 1_000  # spells, items or effects of one actor
ID_LENGTH = 64

Id: TypeAlias = Annotated[str, Field(pattern=f"^[A-Za-z0-9_-]{{1,{ID_LENGTH}}}$")]
# dnd5e's id of a skill or an ability. Other modules add their own, in any letters.
Abbreviation: TypeAlias = Annotated[str, Field(min_length=1, max_length=ID_LENGTH)]
Key: TypeAlias = Annotated[str, Field(min_length=1, max_length=limits.NAME_LENGTH)]
Label: TypeAlias = Annotated[str, Field(max_length=limits.NAME_LENGTH)]
Note: TypeAlias = Annotated[str, Field(max_length=NOTE_LENGTH)]
Whole: TypeAlias = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
Natural: TypeAlias = Annotated[int, Field(ge=0, le=limits.NUMBER)]
Amount: TypeAlias = Annotated[float, Field(ge=0, le=limits.NUMBER, allow_inf_nan=False)]
# On the calendar's first and last days, a time may have no equal in UTC.
Moment: TypeAlias = Annotated[
    AwareDatetime, Field(gt=datetime(1, 1, 2, tzinfo=UTC), lt=datetime(9999, 12, 31, tzinfo=UTC))
]


def at_most(count: int) -> Any:
    """For a list or a dict. It stops at the first bad item, since an error for each could take a gigabyte."""
    return Field(max_length=count, fail_fast=True)


class Model(BaseModel):
    # Unknown fields are ignored, since stored data may have some that are no longer used.
    # Inputs stay out of errors, which may be logged.
    model_config = ConfigDict(defer_build=True, hide_input_in_errors=True)
