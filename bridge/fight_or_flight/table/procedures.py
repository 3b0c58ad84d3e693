"""The procedures that a table can play. Nothing else asks which one a retreat is."""

from .contest.procedure import ContestProcedure
from .group_check.procedure import GroupCheckProcedure
from .state.procedure import Procedure

PROCEDURES: dict[str, type[Procedure]] = {
    "contest": ContestProcedure,
    "group_check": GroupCheckProcedure,
}
