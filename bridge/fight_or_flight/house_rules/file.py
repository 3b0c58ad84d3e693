"""A file of house rules, as exported or as typed by hand."""

from ..encounter_file.problems import Refused
from ..encounter_file.reader import parse_json
from ..rules import limits
from ..rules.errors import EncounterError
from ..rules.phrase import say
from ..rules.settings import WrongSetting
from .rulebook import Rulebook, check_rulebook


def read_rules(content: bytes) -> Rulebook:
    """A rule that the file leaves out is as published. `WrongSetting` has the first problem."""
    try:
        data = parse_json(content)
        _check_parsed(data, [])
    except EncounterError as error:
        raise WrongSetting("", say("wrong_setting.file", cause=str(error))) from None
    if not isinstance(data, dict):
        raise WrongSetting("", say("wrong_setting.not_rules"))
    return check_rulebook(data)


def _check_parsed(value: object, path: list[str]) -> None:
    where = ".".join(path)[: limits.NAME_LENGTH] or "the file"
    if isinstance(value, Refused):
        raise EncounterError(f"{where} {value.cause}")
    if len(path) > limits.NESTING:
        raise EncounterError(f"the file is nested past the limit of {limits.NESTING} levels")
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            _check_parsed(each, [*path, str(key).encode(errors="replace").decode()])
