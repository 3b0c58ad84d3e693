"""Exact modifiers, odds and outcomes for running away in D&D 5e. Only the names below are public."""

from .encounter_file.reader import read_encounter
from .rules.encounter import Encounter
from .rules.errors import EncounterError
from .rules.result import Result, odds, resolve

__all__ = ["Encounter", "EncounterError", "Result", "odds", "read_encounter", "resolve"]
