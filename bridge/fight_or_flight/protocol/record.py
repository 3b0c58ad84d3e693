"""The base of a snapshot's parts, which msgspec reads several times as fast as pydantic can.

pydantic takes the same fields from here. It reads them inside every other message and in the database,
writes their schema, and has the last word on a snapshot that msgspec does not take.
"""

from functools import cache
from typing import Annotated, Any

from msgspec import Struct, structs
from pydantic import Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema
from typing_extensions import TypedDict

from .base import stop_at_first_error


# An unknown field is left to pydantic, which ignores it, but only within the limit on nesting.
class Record(Struct, forbid_unknown_fields=True, gc=False):
    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        fields = handler.generate_schema(_as_typed_dict(cls))
        stop_at_first_error(handler.resolve_ref_schema(fields))
        read = core_schema.no_info_after_validator_function(lambda given: cls(**given), fields)
        return core_schema.json_or_python_schema(
            json_schema=read,
            python_schema=core_schema.union_schema([core_schema.is_instance_schema(cls), read]),
            serialization=core_schema.plain_serializer_function_ser_schema(
                structs.asdict, return_schema=fields
            ),
        )


@cache
def _as_typed_dict(record: type[Record]) -> Any:
    fields = {
        each.name: each.type if each.required else Annotated[each.type, Field(default=each.default)]
        for each in structs.fields(record)
    }
    made = TypedDict(record.__name__, fields)  # type: ignore[misc]
    made.__doc__ = record.__doc__
    return made
