"""`serve` in a process of its own, and its HTTP routes."""

import io
import json
import os
import re
import signal
import socket
import subprocess
import sys
import zipfile
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import pytest

from fight_or_flight import bundle
from fight_or_flight.hub.storage.file import FILE_NAME
from fight_or_flight.protocol import VERSION
from fight_or_flight.server.config import Config, default_data_dir
from tests.cli.playing import gm_at

PROXIED = {"Host": "vtt.example", "X-Forwarded-Proto": "https", "X-Forwarded-Prefix": "/fof/"}


@contextmanager
def serving(*flags, program=(sys.executable, "-m", "fight_or_flight"), stderr=subprocess.PIPE, **variables):
    env = {name: value for name, value in os.environ.items() if not name.startswith("FOF_")} | variables
    command = [*program, "serve", *flags]
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=stderr, text=True, env=env
    ) as process:
        try:
            process.lines = [process.stdout.readline().rstrip() for _ in range(4)]
            process.port = int(process.lines[1].rpartition(":")[2])
            yield process
        finally:
            process.kill()


def get(server, path, headers=None):
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", path, headers=headers or {})
        response = connection.getresponse()
        return response.status, response.read()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The flags must beat the variables, or it does not start."""
    folder = tmp_path_factory.mktemp("served")
    with gm_at(folder) as gm:
        gm.contest(20, 1)
    flags = [
        "--port",
        "0",
        "--data-dir",
        folder,
        "--allow-host",
        "VTT.example",
        "--allow-host",
        "a.test,b.test:8720,https://games.test/fof/,xn--bcher-kva.test",
    ]
    with serving(*flags, FOF_PORT="none", FOF_ALLOW_HOST="unused.test") as process:
        process.folder, process.token = folder, gm.token
        yield process


def test_it_prints_where_it_is_and_a_code(server):
    url = f"http://127.0.0.1:{server.port}"
    assert server.lines[0].startswith(f"Fight or Flight {bundle.version()} is running.")
    assert server.lines[1:3] == [f"  Address:       {url}", f"  Manifest URL:  {url}/module/module.json"]
    assert re.match(r"  Pairing code:  \w{5}-\w{5}  ", server.lines[3])
    assert "pair --world" in server.stdout.readline()


def test_health(server):
    health = json.loads(get(server, "/health")[1])
    assert health == {
        "status": "ok",
        "service": "fight-or-flight",
        "version": bundle.version(),
        "protocol": VERSION,
    }


@pytest.mark.parametrize("headers", [{}, PROXIED])
def test_the_page_manifest_and_zip_name_the_address_that_was_used(server, headers):
    base = "https://vtt.example/fof" if headers else f"http://127.0.0.1:{server.port}"
    links = {"manifest": f"{base}/module/module.json", "download": f"{base}/module/module.zip"}
    manifest = json.loads(get(server, "/module/module.json", headers)[1])
    assert manifest == bundle.manifest() | links
    files = unzipped(get(server, "/module/module.zip", headers)[1])
    assert json.loads(files["module.json"]) == manifest
    assert files["scripts/main.mjs"] == (bundle.FOLDER / "scripts" / "main.mjs").read_bytes()

    page = get(server, "/", headers)[1].decode()
    for shown in ("is running", bundle.version(), f">{links['manifest']}<", f'href="{links["download"]}"'):
        assert shown in page
    for secret in (server.lines[3].split()[2], server.token, "Crypt", "Mira"):
        assert secret not in page


def test_a_header_stays_text_on_the_page(server):
    page = get(server, "/", {"X-Forwarded-Prefix": '"><b>'})[1]
    assert b"<b>" not in page
    assert b"&quot;&gt;&lt;b&gt;" in page


@pytest.mark.parametrize("path", ["/", "/health", "/module/module.json", "/module/module.zip", "/ws"])
def test_an_unknown_host_name_is_refused(server, path):
    status, body = get(server, path, {"Host": "unused.test"})
    assert (status, b"--allow-host" in body) == (403, True)


@pytest.mark.parametrize(
    "host",
    ["localhost:1", "vtt.EXAMPLE.", "b.test", "games.test", "xn--bcher-kva.test", "192.0.2.1:8720", "[::1]"],
)
def test_addresses_and_allowed_names_are_served(server, host):
    assert get(server, "/health", {"Host": host})[0] == 200


def test_a_second_service_on_the_folder_is_refused_and_the_first_goes_on(run, server):
    run("serve", "--port", "0", "--data-dir", server.folder).refused("already running", server.folder)
    assert get(server, "/health")[0] == 200


def test_a_busy_port(run):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        port = ours.getsockname()[1]
        run("serve", "--port", port).refused(f"Port {port} is in use", "--port")


@pytest.fixture
def configured(run, monkeypatch):
    """What `serve` would be run with."""
    seen = []

    async def note(config):
        seen.append(config)

    def configured(*flags):
        assert run("serve", *flags).status == 0
        return seen.pop()

    monkeypatch.setattr("fight_or_flight.cli.commands.serve._serve", note)
    return configured


def test_a_bad_value_names_its_source(run, monkeypatch):
    run("serve", "--port", "70000").misused("--port", "65535")
    monkeypatch.setenv("FOF_PORT", "eighty")
    run("serve").misused("FOF_PORT", "eighty")
    monkeypatch.setenv("FOF_MESSAGE_RATE", "0")
    run("serve", "--port", "0").misused("FOF_MESSAGE_RATE", "above 0")


@pytest.mark.parametrize(
    "typed", ["NAS.local.", "nas.local:8720", "https://nas.local", '"ws://gm@nas.local:1/a?b"', "nas.local/a"]
)
def test_an_allowed_host_is_taken_from_whatever_is_typed(configured, monkeypatch, typed):
    monkeypatch.setenv("FOF_ALLOW_HOST", f"{typed}, ::1")
    by_flags = configured("--allow-host", typed, "--allow-host", "[::1]:1")
    assert configured().allow_host == by_flags.allow_host == ["nas.local", "::1"]


@pytest.mark.parametrize("typed", ["*", "*.example.org", "https://", ":8720", "[oops"])
def test_an_allowed_host_that_could_never_match_is_refused(run, typed):
    run("serve", "--port", "0", "--allow-host", typed).misused("--allow-host", typed)


def test_the_defaults_and_the_host_variable(configured, home, monkeypatch):
    for name in ("DATA_DIR", "HOST", "PORT", "ALLOW_HOST", "MESSAGE_RATE"):
        monkeypatch.setenv(f"FOF_{name}", "")
    assert configured() == Config(default_data_dir(), "127.0.0.1", 8720, (), 200)
    monkeypatch.setenv("FOF_HOST", "::1")
    monkeypatch.setenv("FOF_DATA_DIR", '"~/my data"')
    assert (configured().host, configured().data_dir) == ("::1", home / "my data")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_variables_alone_run_it_lightly_and_a_signal_stops_it_cleanly(tmp_path, stop):
    variables = {"FOF_PORT": "0", "FOF_DATA_DIR": str(tmp_path / "data"), "FOF_ALLOW_HOST": "a.test, b.test"}
    with (
        (tmp_path / "errors").open("w") as errors,
        serving(stderr=errors, PYTHONPROFILEIMPORTTIME="1", **variables) as process,
    ):
        assert get(process, "/", {"Host": "b.test"})[0] == 200
        process.send_signal(stop)
        assert (process.stdout.read(), process.wait()) == ("Stopped.\n", 0)
    lines = (tmp_path / "errors").read_text().splitlines()
    assert all(line.startswith("import time:") for line in lines)
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}
    assert imported & {"aiohttp", "rich", "socketio", "engineio"} == {"aiohttp"}
    assert [path.name for path in (tmp_path / "data").glob(f"{FILE_NAME}*")] == [FILE_NAME]
