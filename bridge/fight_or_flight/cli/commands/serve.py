import asyncio
import gc

from ...hub.limits import MESSAGES_PER_SECOND
from ...server.config import DEFAULT_HOST, DEFAULT_PORT, Config, default_data_dir
from ...server.direct.web import MANIFEST_PATH
from ...server.service import running
from ..arguments.options import Address, AllowHost, DataDir, MessageRate, Port
from ..console.keyboard import on_enter
from ..console.service_window import introduce, print_codes, run_until_stopped


def serve(
    *,
    host: Address = DEFAULT_HOST,
    port: Port = None,
    data_dir: DataDir = None,
    allow_host: AllowHost = None,
    message_rate: MessageRate = MESSAGES_PER_SECOND,
) -> None:
    port = DEFAULT_PORT if port is None else int(port)
    config = Config(data_dir or default_data_dir(), host, port, allow_host or (), message_rate)
    run_until_stopped(_serve(config))


async def _serve(config: Config) -> None:
    async with running(config) as (pairing, url):
        introduce(pairing, config.data_dir, {"Address": url, "Manifest URL": url + MANIFEST_PATH})
        gc.freeze()  # What start-up made is never freed, so the collector need not look at it again.
        # Snapshots make many short-lived objects. At the default threshold, busy tables pause to collect.
        gc.set_threshold(10_000)
        with on_enter(lambda: print_codes(pairing, config.data_dir)):
            await asyncio.Future()  # It serves until it is cancelled.
