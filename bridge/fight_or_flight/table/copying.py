"""The machine works on copies of what is stored, and afterwards asks which of them have changed."""

from typing import TypeVar

from ..protocol.base import Model
from .retreat import Retreat

M = TypeVar("M", bound=Model)


def copy(model: M) -> M:
    return model.model_validate_json(model.model_dump_json())


def differs(after: Model, before: Model) -> bool:
    return after.model_dump_json() != before.model_dump_json()


def copy_retreat(retreat: Retreat) -> Retreat:
    """In `frozen`, members are added or replaced, and nothing is changed. So its parts are shared."""
    made = copy(retreat.model_copy(update={"frozen": None}))
    if frozen := retreat.frozen:
        made.frozen = frozen.model_copy(update={"members": dict(frozen.members)})
    return made


def retreat_differs(after: Retreat, before: Retreat | None) -> bool:
    # `==` is quick on `frozen`, since it passes over what is shared.
    if before is None or after.frozen != before.frozen:
        return True
    return after.model_dump_json(exclude={"frozen"}) != before.model_dump_json(exclude={"frozen"})
