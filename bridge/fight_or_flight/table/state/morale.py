"""What is stored about the cue that the foes might break."""

from pydantic import Field

from ...protocol.base import Model


class WisdomSave(Model):
    """A Wisdom save, rolled for a cue that has yet to be answered."""

    cue: str
    name: str
    total: int
    dc: int


class Morale(Model):
    spoken: list[str] = Field([], description="The triggers whose cue the GM has answered.")
    save: WisdomSave | None = None
