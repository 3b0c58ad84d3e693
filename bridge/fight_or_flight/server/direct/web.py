"""The HTTP routes. None of them gives a code, a token or game data."""

import ipaddress
from collections.abc import Collection
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler

from ... import bundle
from ...hub.hub import Hub
from ...protocol import VERSION
from .page import POLICY, page
from .websocket import serve_socket

MANIFEST_PATH = "/module/module.json"
ARCHIVE_PATH = "/module/module.zip"


def _known_host(request: web.Request, names: Collection[str]) -> bool:
    """Any site can point its name at this machine (DNS rebinding), so only IP addresses need no listing."""
    try:
        host, ascii_host = request.url.host or "", request.url.raw_host or ""
        # An international name has two spellings: bücher.example is also xn--bcher-kva.example.
        allowed = any(each.lower().rstrip(".") in names for each in (host, ascii_host))
        return allowed or bool(ipaddress.ip_address(host))
    except ValueError:
        return False


def base_url(request: web.Request) -> str:
    """The service's address as this client reached it, through a reverse proxy too."""
    scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else request.scheme
    prefix = request.headers.get("X-Forwarded-Prefix", "").strip("/")
    return f"{scheme}://{request.host}/{prefix}".rstrip("/")


def _links(request: web.Request) -> dict[str, str]:
    return {"manifest": base_url(request) + MANIFEST_PATH, "download": base_url(request) + ARCHIVE_PATH}


async def _page(request: web.Request) -> web.Response:
    text = page(version=bundle.version(), address=base_url(request), **_links(request))
    return web.Response(text=text, content_type="text/html", headers={"Content-Security-Policy": POLICY})


async def _health(_: web.Request) -> web.Response:
    body = {"status": "ok", "service": "fight-or-flight", "version": bundle.version(), "protocol": VERSION}
    return web.json_response(body)


async def _manifest(request: web.Request) -> web.Response:
    return web.json_response(bundle.manifest() | _links(request))


async def _archive(request: web.Request) -> web.Response:
    return web.Response(body=bundle.zip_of(bundle.files(_links(request))), content_type="application/zip")


def application(hub: Hub, hosts: Collection[str] = ()) -> web.Application:
    names = {"localhost", *(host.lower() for host in hosts)}

    @web.middleware
    async def check_host(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not _known_host(request, names):
            raise web.HTTPForbidden(
                text="Unknown host name. Start the service with --allow-host NAME to use it.\n"
            )
        return await handler(request)

    async def close_sockets(_: web.Application) -> None:
        for peer in list(hub.connections):
            peer.close()

    app = web.Application(middlewares=[check_host])
    app.on_shutdown.append(close_sockets)
    app.router.add_get("/", _page)
    app.router.add_get("/health", _health)
    app.router.add_get(MANIFEST_PATH, _manifest)
    app.router.add_get(ARCHIVE_PATH, _archive)
    app.router.add_get("/ws", partial(serve_socket, hub))
    return app
