import asyncio
import gc
import logging
from contextlib import suppress
from typing import Annotated

from cyclopts import Parameter

from ...bundle import version
from ...server.config import Config, configure
from ...server.direct.web import MANIFEST_PATH
from ...server.pairing import PairedBrowsers
from ...server.running import running, stop_signal
from ..arguments.options import DataDir, Port
from ..reports.codes import code_line, codes_on_enter, more_codes


def serve(
    *,
    host: Annotated[
        str | None,
        Parameter(
            metavar="ADDRESS", help="The address to listen on. Also FOF_HOST; by default this computer only."
        ),
    ] = None,
    port: Port = None,
    data_dir: DataDir = None,
    allow_host: Annotated[
        list[str] | None,
        Parameter(
            metavar="NAME",
            help="A host name by which the service is reached. Repeat for more. Also FOF_ALLOW_HOST.",
            negative=(),
        ),
    ] = None,
) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(configure(host=host, port=port, data_dir=data_dir, allow_host=allow_host)))
    print("Stopped.")


async def _serve(config: Config) -> None:
    stop = stop_signal()
    async with running(config) as service:
        pairing = PairedBrowsers(service.hub.database)
        lines = [
            f"Fight or Flight {version()} is running. Leave this window open; Ctrl-C stops it.",
            f"  Address:       {service.url}",
            f"  Manifest URL:  {service.url}{MANIFEST_PATH}",
            f"  {code_line(pairing)}",
            *more_codes(pairing, config.data_dir),
        ]
        print(*lines, sep="\n", flush=True)
        gc.freeze()  # what start-up made lives for good, so the collector need not walk it
        # Each snapshot replaces its like. At the default, busy tables pause for tens of milliseconds.
        gc.set_threshold(10_000)
        with codes_on_enter(pairing, config.data_dir):
            await stop.wait()
