"""The closed list of what the service may ask of the writing tab. A second delivery does nothing."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field

from ..rules.fields import Place
from .base import Model
from .cards import Card
from .facts import Concentration
from .snapshot import Position


class PutCard(Model):
    """`already` if the card has this revision or a later one; `gone` if it is missing and not `create`."""

    op: Literal["put_card"] = "put_card"
    id: str
    retreat: str | None
    revision: int
    create: bool
    card: Card


class ReadResources(Model):
    """Writes nothing. Answers with `resources` by actor UUID, leaving out actors that are gone."""

    op: Literal["read_resources"] = "read_resources"
    actors: list[str]


class ReadVitals(Model):
    """Writes nothing. Answers with `vitals` by actor UUID, leaving out those that cannot be read."""

    op: Literal["read_vitals"] = "read_vitals"
    actors: list[str]
    damage: int = 0
    damage_type: str = ""


class Spend(Model):
    """All of `amount`, else `stale`. The receipt is in the same update. Answers with `left`."""

    op: Literal["spend"] = "spend"
    actor: str
    pool: str
    amount: int
    receipt: str


class Refund(Model):
    """`stale` unless the pool still holds `left`; with `left` null, it gives back what fits.

    Answers with `left`, and with `short` for what did not fit.
    """

    op: Literal["refund"] = "refund"
    actor: str
    pool: str
    amount: int
    receipt: str
    left: int | None


class ReadConcentration(Model):
    """Writes nothing. Answers with the `concentration` that a new one would end, if there is any."""

    op: Literal["read_concentration"] = "read_concentration"
    actor: str


class EndConcentration(Model):
    """Ends it through dnd5e, which deletes all that depends on it. `already` if it is gone."""

    op: Literal["end_concentration"] = "end_concentration"
    actor: str
    concentration: Concentration


class ResumeConcentration(Model):
    """Creates those of its effects that are missing. `stale` if the actor now concentrates on another."""

    op: Literal["resume_concentration"] = "resume_concentration"
    actor: str
    concentration: Concentration


class UseFeature(Model):
    """Has dnd5e use it without charging for it. The card and any concentration carry the receipt."""

    op: Literal["use_feature"] = "use_feature"
    actor: str
    feature: str
    level: int | None
    secret: bool  # The card is whispered to the GMs.
    receipt: str


class WithdrawFeature(Model):
    """Deletes the card and the concentration that carry this receipt. `already` if neither is there."""

    op: Literal["withdraw_feature"] = "withdraw_feature"
    receipt: str


class AddDead(Model):
    """`already` if the status is there with this receipt, and `stale` if it is there without."""

    op: Literal["add_dead"] = "add_dead"
    actor: str
    receipt: str


class AddDefence(Model):
    """Creates the group check's effect, with this id and receipt."""

    op: Literal["add_defence"] = "add_defence"
    actor: str
    id: str
    receipt: str


Injury: TypeAlias = Literal["leg", "arm", "head"]


class AddInjury(Model):
    """Creates an injury's effect, with this id and receipt."""

    op: Literal["add_injury"] = "add_injury"
    actor: str
    injury: Injury
    id: str
    receipt: str


class AddCaptured(Model):
    """Creates the effect that shows a hero to be a captive, with this id and receipt."""

    op: Literal["add_captured"] = "add_captured"
    actor: str
    id: str
    receipt: str


class ClearEffects(Model):
    """Deletes every effect with this receipt, wherever polymorph has copied it. `already` if none."""

    op: Literal["clear_effects"] = "clear_effects"
    receipt: str


class MarkDrawn(Model):
    """Takes these results out of their roll tables, or puts them back. Any that are gone are skipped."""

    op: Literal["mark_drawn"] = "mark_drawn"
    results: list[str]
    drawn: bool


class TagActor(Model):
    """Remembered on the base actor, so that every token of it has the tag."""

    op: Literal["tag_actor"] = "tag_actor"
    actor: str
    tag: Literal["colossal", "monstrous"]
    value: bool


class TagScene(Model):
    """Remembered on the combat's scene, so that its next combat starts the same."""

    op: Literal["tag_scene"] = "tag_scene"
    combat: str
    tag: Literal["place", "difficult"]
    value: Place | bool


class Mend(Model):
    """Puts an actor at 0 hit points on 1, and deletes the effects that give these conditions.

    The receipt first keeps what it takes away. `stale` if the actor is dead, or an item gives a condition.
    """

    op: Literal["mend"] = "mend"
    actor: str
    revives: bool
    ends: list[str]
    receipt: str


class Unmend(Model):
    """Puts back what the receipt holds. `stale` if one that was revived is no longer on 1 hit point."""

    op: Literal["unmend"] = "unmend"
    actor: str
    receipt: str


class EndTurn(Model):
    """`already` if the combat has moved on from `expected`. Answers with the `position` afterwards."""

    op: Literal["end_turn"] = "end_turn"
    combat: str
    expected: Position


class SetTurn(Model):
    """`already` if the combat is at `to`; otherwise `stale` unless it is at `expected`."""

    op: Literal["set_turn"] = "set_turn"
    combat: str
    expected: Position
    to: Position


class ReadCombatants(Model):
    """Writes nothing. Answers with the `position`, and the source of those `combatants` that exist."""

    op: Literal["read_combatants"] = "read_combatants"
    combat: str
    ids: list[str]


class RemoveCombatants(Model):
    """`already` if none is left. Answers with the `position` afterwards."""

    op: Literal["remove_combatants"] = "remove_combatants"
    combat: str
    ids: list[str]


class RestoreCombatants(Model):
    """Creates, with their ids, those that are missing. Answers with the `position` afterwards.

    One whose token is back in the tracker is skipped. One whose token is gone is listed in `missing`.
    """

    op: Literal["restore_combatants"] = "restore_combatants"
    combat: str
    combatants: list[dict[str, Any]]


class EndCombat(Model):
    """Deletes the Combat, and nothing else. `already` if it is gone."""

    op: Literal["end_combat"] = "end_combat"
    combat: str


class ReadCombat(Model):
    """Writes nothing. Answers with the Combat's whole source, as the one entry of `combatants`."""

    op: Literal["read_combat"] = "read_combat"
    combat: str


class RestoreCombat(Model):
    """Creates the Combat with its id, less those whose token is gone. `already` if it exists."""

    op: Literal["restore_combat"] = "restore_combat"
    source: dict[str, Any]


class HideTokens(Model):
    """Hides these tokens, or shows them again. Any that are gone are skipped."""

    op: Literal["hide_tokens"] = "hide_tokens"
    tokens: list[str]
    hidden: bool


Command: TypeAlias = Annotated[
    PutCard
    | ReadResources
    | ReadVitals
    | MarkDrawn
    | Spend
    | Refund
    | ReadConcentration
    | EndConcentration
    | ResumeConcentration
    | UseFeature
    | WithdrawFeature
    | AddDead
    | AddDefence
    | AddCaptured
    | ClearEffects
    | TagActor
    | TagScene
    | Mend
    | Unmend
    | EndTurn
    | SetTurn
    | ReadCombatants
    | RemoveCombatants
    | RestoreCombatants
    | EndCombat
    | ReadCombat
    | RestoreCombat
    | HideTokens
    | AddInjury,
    Field(discriminator="op"),
]
