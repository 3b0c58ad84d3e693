"""Proof that this Foundry sends a module message to its `recipients` alone."""

import asyncio
import secrets
from typing import Any

from ...hub.tunnel import Barred
from .channel import MODULE_EVENT, Channel, frame_in

_WAIT_SECONDS = 5


async def probe(channel: Channel, witness: Channel, someone_else: str) -> Barred | None:
    """Sends a decoy to someone else, then a marker to our own user, of whom `witness` is a second socket.

    A socket keeps order, so a witness that gets the marker first was never sent the decoy. Silence proves
    nothing, and bars the link too.
    """
    decoy, marker = ({"kind": "probe", "nonce": secrets.token_hex(8)} for _ in range(2))
    first: asyncio.Future[object] = asyncio.get_running_loop().create_future()

    def listen(event: str, arguments: tuple[Any, ...]) -> None:
        # Pages trust the sender that the server names, so that is proved too.
        ours = event == MODULE_EVENT and arguments[1:2] == (channel.user,)
        if ours and frame_in(arguments[0]) in (decoy, marker) and not first.done():
            first.set_result(frame_in(arguments[0]))

    witness.listener = listen
    channel.send(someone_else, decoy)
    channel.send(str(channel.user), marker)
    try:
        return None if await witness.wait(first, _WAIT_SECONDS) == marker else "not_private"
    except TimeoutError:
        return "unproven"
