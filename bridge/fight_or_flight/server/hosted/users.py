"""Who is a GM, by Foundry's User documents and never by what a message claims."""

from typing import Any

from .channel import Channel
from .errors import Away

_ASSISTANT = 3  # This is the lowest role that counts as a GM.


def _is_gm(role: object) -> bool:
    return isinstance(role, int) and role >= _ASSISTANT


def _documents(value: object) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


async def read_gms(channel: Channel) -> set[str]:
    request = {"type": "User", "action": "get", "operation": {"query": {}}}
    users = _documents((await channel.ask("modifyDocument", request)).get("result"))
    if not any("role" in user for user in users):
        # The whole world is megabytes, so it is only the fallback.
        users = _documents((await channel.ask("world")).get("users"))
    if gms := {str(user.get("_id")) for user in users if _is_gm(user.get("role"))}:
        return gms
    raise Away("Foundry did not say who its GMs are.")


def user_changes(broadcast: object) -> list[dict[str, Any]]:
    """The changes to users in a `modifyDocument` broadcast, or in v14's `modifyDocumentBatch`."""
    changes = _documents(broadcast.get("results", [broadcast])) if isinstance(broadcast, dict) else []
    return [change for change in changes if change.get("type") == "User"]


def no_longer_gms(change: dict[str, Any]) -> set[str]:
    result = change.get("result")
    if change.get("action") == "delete" and isinstance(result, list):
        return set(map(str, result))
    return {str(user.get("_id")) for user in _documents(result) if not _is_gm(user.get("role", _ASSISTANT))}
