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
    """In `frozen`, only the members change. The rest of it is most of a retreat, and is shared."""
    made = copy(retreat.model_copy(update={"frozen": None}))
    if frozen := retreat.frozen:
        members = {key: member.model_copy() for key, member in frozen.members.items()}
        made.frozen = frozen.model_copy(update={"members": members})
    return made


def retreat_differs(after: Retreat, before: Retreat | None) -> bool:
    if before is None:
        return True
    shared = after.frozen and before.frozen and after.frozen.encounter is before.frozen.encounter
    skipped = {"frozen": {"encounter"}} if shared else None
    return after.model_dump_json(exclude=skipped) != before.model_dump_json(exclude=skipped)
