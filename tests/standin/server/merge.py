"""How an update lands on stored data (foundry-vtt-types common/utils/helpers, common/data/operators)."""

from copy import deepcopy

_OPERATOR = "__$OPERATOR$__"


def expand(value):
    """Dotted keys become nested objects at every depth, so a UUID is no safe key."""
    if not isinstance(value, dict):
        return value
    expanded: dict = {}
    for path, inner in value.items():
        *parents, last = path.split(".")
        target = expanded
        for key in parents:
            target = target.setdefault(key, {})
        target[last] = expand(inner)
    return expanded


def merge(target: dict, changes: dict) -> dict:
    for key, value in changes.items():
        if key.startswith("-="):
            target.pop(key[2:], None)
        elif key.startswith("=="):
            target[key[2:]] = deepcopy(value)
        elif not isinstance(value, dict):
            target[key] = deepcopy(value)
        elif value.get(_OPERATOR) == "ForcedDeletion":
            target.pop(key, None)
        else:
            target[key] = merge(target[key] if isinstance(target.get(key), dict) else {}, value)
    return target
