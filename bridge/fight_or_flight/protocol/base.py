"""The base model and the bounded values that every incoming message is made of."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta
from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema

from ..rules import limits

NOTE_LENGTH = 4_000
USERS = 500
LISTED = 1_000  # spells, items or effects of one actor
ID_LENGTH = 64
_ID = f"[A-Za-z0-9_-]{{1,{ID_LENGTH}}}"


def within(**bounds: Any) -> tuple[object, Meta]:
    """The same bounds for pydantic, and for msgspec, which reads a streamed snapshot."""
    return Field(**bounds), Meta(**bounds)


# Python's `$` would let a final newline through.
Id: TypeAlias = Annotated[str, Field(pattern=f"^{_ID}$"), Meta(pattern=rf"^{_ID}\Z")]
# dnd5e's id of a skill or an ability. A snapshot holds hundreds, too many to match against a pattern.
Abbreviation: TypeAlias = Annotated[str, *within(min_length=1, max_length=ID_LENGTH)]
Key: TypeAlias = Annotated[str, *within(min_length=1, max_length=limits.NAME_LENGTH)]
Label: TypeAlias = Annotated[str, *within(max_length=limits.NAME_LENGTH)]
Note: TypeAlias = Annotated[str, *within(max_length=NOTE_LENGTH)]
Whole: TypeAlias = Annotated[int, *within(ge=-limits.NUMBER, le=limits.NUMBER)]
Natural: TypeAlias = Annotated[int, *within(ge=0, le=limits.NUMBER)]
Amount: TypeAlias = Annotated[float, *within(ge=0, le=limits.NUMBER), Field(allow_inf_nan=False)]


def stop_at_first_error(schema: Any) -> None:
    if schema["type"] in ("list", "tuple", "dict"):
        schema["fail_fast"] = True
    fields = schema.get("fields", {})
    for field in fields.values() if isinstance(fields, dict) else fields:  # a dataclass's are a list
        stop_at_first_error(field)
    for inner in ("schema", "values_schema"):
        if inner in schema:
            stop_at_first_error(schema[inner])


class Model(BaseModel):
    # Unknown fields are ignored, so that a later module can add one without a new protocol version.
    # Inputs stay out of errors, which may be logged.
    model_config = ConfigDict(defer_build=True, hide_input_in_errors=True)

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: type[BaseModel], handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        """One message can hold a million bad items, and an error for each would take a gigabyte."""
        schema = handler(source)
        stop_at_first_error(schema)
        return schema
