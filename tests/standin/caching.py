"""Lets a lent page (see pages.py) keep the files that it fetched from an earlier stand-in.

A browser keeps files by their address. So a stand-in takes the port of an earlier one that served the
same files, and never that of one that served others.
"""

import socket
from collections.abc import Hashable
from contextlib import suppress

from aiohttp import web

_served: dict[int, Hashable] = {}


def listen(port: int, files: Hashable) -> socket.socket:
    """On that port of loopback or, given 0, on the best one that is free."""
    if port:
        return socket.create_server(("127.0.0.1", port))
    for known in [known for known, served in _served.items() if served == files]:
        with suppress(OSError):
            return listen(known, files)
    while True:
        listener = socket.create_server(("127.0.0.1", 0))
        if _served.setdefault(listener.getsockname()[1], files) == files:
            return listener
        listener.close()


def allow_keeping(response: web.StreamResponse) -> None:
    if isinstance(response, web.FileResponse) and response.status == 200:
        response.headers["Cache-Control"] = "max-age=3600"
