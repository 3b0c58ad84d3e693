"""`connect` through a proxy of the test's own, to a stand-in behind TLS. All three are on loopback."""

import asyncio
import base64
import os
import shutil
import ssl
import subprocess
from contextlib import asynccontextmanager, suppress

import pytest
from aiohttp import web
from yarl import URL

from fight_or_flight.hub.errors import ServiceError
from fight_or_flight.server.hosted.channel import Channel
from fight_or_flight.server.hosted.errors import Away
from fight_or_flight.server.hosted.session import http_session
from tests.service_process import HostedProcess

from .parties import LINKED, service, website

pytestmark = pytest.mark.asyncio


@pytest.fixture(autouse=True)
def no_proxy_of_the_users(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
def tls(tmp_path, monkeypatch):
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    (tmp_path / "empty.cnf").touch()  # openssl's own may be missing on Windows
    request = (
        "openssl req -x509 -config empty.cnf -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem"
        " -subj /CN=test -addext basicConstraints=critical,CA:TRUE -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(request.split(), cwd=tmp_path, check=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    return context


@asynccontextmanager
async def relay(port, *, tls=None, answer=None):
    """Passes bytes on to `port`, and to nowhere else. With an `answer` to CONNECT, it is a proxy.

    Gives its own port, and the request that opened each connection.
    """
    opened = []

    async def pipe(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                writer.write(data)
        writer.close()

    async def serve(reader, writer):
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        opened.append(head)
        inner_reader, inner_writer = await asyncio.open_connection("127.0.0.1", port)
        if answer:
            writer.write(f"HTTP/1.1 {answer}\r\n\r\n".encode())
        else:
            # Only a connection's first request gets the header, so each request takes a new one.
            closing = "" if "Upgrade" in head else "Connection: close\r\n"
            inner_writer.write(f"{head[:-2]}X-Forwarded-Proto: https\r\n{closing}\r\n".encode())
        await asyncio.gather(pipe(reader, inner_writer), pipe(inner_reader, writer))

    server = await asyncio.start_server(serve, "127.0.0.1", 0, ssl=tls)
    try:
        yield server.sockets[0].getsockname()[1], opened
    finally:
        server.close()


@pytest.mark.parametrize(("no_proxy", "proxied"), [("other.test", True), ("other.test, 127.0.0.1", False)])
async def test_every_request_and_websocket_takes_the_proxy_unless_no_proxy_names_the_host(
    stand_in, tls, tmp_path, monkeypatch, no_proxy, proxied
):
    foundry = stand_in()
    async with (
        relay(foundry.port, tls=tls) as (front, arrived),
        relay(front, answer="200 OK") as (proxy, tunnels),
    ):
        monkeypatch.setenv("HTTPS_PROXY", f"gm:p%40ss@127.0.0.1:{proxy}")
        monkeypatch.setenv("NO_PROXY", no_proxy)
        process = HostedProcess(tmp_path / "data", foundry).launch(url=f"https://127.0.0.1:{front}")
        try:
            await asyncio.to_thread(process.wait_for, "Pairing code")
        finally:
            process.kill()
    assert "/api/status" in arrived[0]
    assert any("Upgrade: websocket" in request for request in arrived)
    assert len(tunnels) == (len(arrived) if proxied else 0)
    login = base64.b64encode(b"gm:p@ss").decode()
    assert all(each.startswith(f"CONNECT 127.0.0.1:{front} ") and login in each for each in tunnels)
    assert not any(login in request for request in arrived)


async def test_a_proxy_that_fails_is_named_without_its_password_and_never_gets_plain_http(
    stand_in, hub, monkeypatch
):
    async def failure():
        async with service(hub, f"https://127.0.0.1:{foundry.port}") as hear:
            with pytest.raises(ServiceError, match="HTTPS_PROXY") as caught:
                await hear()
        assert "secret" not in str(caught.value)
        return str(caught.value)

    foundry = stand_in()
    async with relay(foundry.port, answer="407 Log in") as (proxy, tunnels):
        for name in ("HTTPS_PROXY", "HTTP_PROXY"):
            monkeypatch.setenv(name, f"http://gm:secret@127.0.0.1:{proxy}")
        async with service(hub, foundry.url) as hear:
            assert (await hear(), tunnels) == (LINKED, [])
        assert "answered HTTP 407" in await failure()
    assert "does not answer" in await failure()
    monkeypatch.setenv("HTTPS_PROXY", f"socks5://gm:secret@127.0.0.1:{proxy}")
    assert "an http or https proxy" in await failure()


async def test_https_is_not_followed_to_http(tls, tmp_path):
    followed = []

    async def handler(request):
        if request.path == "/api/status":
            return web.Response(status=301, headers={"Location": f"{plain}/plain/api/status"})
        followed.append(request.path)
        return web.json_response({"active": True})

    async with website(handler) as plain, relay(URL(plain).port, tls=tls) as (front, _):
        process = HostedProcess(tmp_path / "data").launch(url=f"127.0.0.1:{front}", password="password")
        assert await asyncio.to_thread(process.finish) == 1
    assert (followed, "would travel unencrypted" in process.printed) == ([], True)


async def test_the_websocket_follows_no_redirect():
    paths = []

    async def handler(request):
        paths.append(request.path)
        return web.Response(status=302, headers={"Location": "/elsewhere"})

    async with website(handler) as url, http_session() as http:
        with pytest.raises(Away, match="did not accept a websocket"):
            async with Channel.open(http, URL(url)):
                pass
    assert paths == ["/socket.io/"]
