"""Hearing Enter while the service runs. It takes a thread, since asyncio cannot watch a Windows console."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from .terminal import has_keyboard

RETRY_SECONDS = 1


@contextmanager
def on_enter(action: Callable[[], None]) -> Iterator[None]:
    """Runs `action` on the event loop. Does nothing unless standard input is a terminal."""
    loop, over = asyncio.get_running_loop(), threading.Event()

    def pressed() -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(lambda: None if over.is_set() else action())

    if has_keyboard():
        # The thread is a daemon, so that a read in progress does not hold up the exit.
        threading.Thread(target=listen, args=(sys.stdin.fileno(), pressed, over), daemon=True).start()
    try:
        yield
    finally:
        over.set()


def listen(descriptor: int, pressed: Callable[[], None], over: threading.Event) -> None:
    if sys.platform != "win32":
        # A background job that reads is stopped by this signal. With it blocked, the read just fails.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTTIN])
    while not over.is_set():
        keys = b""
        with suppress(OSError):
            keys = os.read(descriptor, 4096)  # Reading sys.stdin would hold a lock that Python needs on exit.
        if b"\n" in keys:
            pressed()
        elif not keys:
            over.wait(RETRY_SECONDS)  # Enter may work again later, after Ctrl-D or back in the foreground.
