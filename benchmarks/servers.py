"""The real service and the echo, each in a fresh process of its own, on loopback."""

import os
import subprocess
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psutil
from websockets.asyncio.client import ClientConnection, connect

from tests.service_process import ServiceProcess


@dataclass
class Echo:
    pid: int
    socket: ClientConnection


@contextmanager
def service() -> Iterator[ServiceProcess]:
    with (
        TemporaryDirectory() as folder,
        patch.dict(os.environ, FOF_MESSAGE_RATE="1000000"),
        ServiceProcess(Path(folder)) as process,
    ):
        yield process


@asynccontextmanager
async def echo() -> AsyncIterator[Echo]:
    script = Path(__file__).with_name("echo.py")
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            url = f"ws://127.0.0.1:{int(process.stdout.readline())}/ws"
            async with connect(url, proxy=None, max_size=None, compression=None) as socket:
                yield Echo(process.pid, socket)
        finally:
            process.terminate()


def _family(pid: int) -> list[psutil.Process]:
    """With its children, since on Windows a virtual environment's Python only launches the real one."""
    process = psutil.Process(pid)
    return [process, *process.children(recursive=True)]


def resident_mib(pid: int) -> float:
    return float(sum(each.memory_info().rss for each in _family(pid)) / 2**20)


def cpu_seconds(pid: int) -> float:
    return float(sum(sum(each.cpu_times()[:2]) for each in _family(pid)))
