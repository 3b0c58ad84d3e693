"""A real nginx with TLS, in front of both Foundry and the service, with the snippet from the docs."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.service_process import HostedProcess, ServiceProcess
from tests.standin import GM, StandIn, sample_fight

from .table import Seat, click

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
HOST = "games.localhost"  # Chromium takes it to loopback, but the service does not know it
PAGE = Path(__file__).parents[2] / "docs" / "hosting.md"
CONFIG = """
daemon off; master_process off; pid nginx.pid; error_log stderr notice;
events {}
http {
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server {
    listen 127.0.0.1:%(port)d ssl;
    ssl_certificate cert.pem; ssl_certificate_key key.pem;
    error_page 497 =301 https://$http_host$request_uri;
    %(snippet)s
    location / {
      proxy_pass %(foundry)s;
      proxy_http_version 1.1;
      proxy_buffering off;
      proxy_set_header Upgrade $http_upgrade;
      proxy_set_header Connection $http_connection;
      proxy_set_header Host $http_host;
      proxy_set_header X-Forwarded-Proto $scheme;
    }
  }
}
"""

pytestmark = pytest.mark.skipif(
    not (NGINX and shutil.which("openssl") and os.name == "posix"), reason="needs nginx and openssl"
)


@contextmanager
def nginx(folder, foundry, service_address):
    """Gives its port."""
    request = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test -addext"
    subprocess.run(
        [*request.split(), "subjectAltName=IP:127.0.0.1"], cwd=folder, check=True, capture_output=True
    )
    snippet = re.search(r"```nginx(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[1]
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        port = reserved.getsockname()[1]
    snippet = snippet.replace("127.0.0.1:8720", service_address)
    (folder / "nginx.conf").write_text(CONFIG % {"port": port, "snippet": snippet, "foundry": foundry.url})
    command = [NGINX, "-p", str(folder), "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            # Its first notice comes once it listens.
            assert "[notice]" in (line := process.stderr.readline()), line
            yield port
        finally:
            process.terminate()


def test_pair_and_roll_over_wss_under_a_prefix(browser, tmp_path):
    world = sample_fight()
    with (
        ServiceProcess(tmp_path / "data", "--allow-host", HOST) as service,
        StandIn(world, generation=14) as foundry,
        nginx(tmp_path, foundry, service.address) as port,
        browser.new_context(ignore_https_errors=True, viewport={"width": 1440, "height": 900}) as context,
    ):
        base = f"https://{HOST}:{port}/fight-or-flight"
        world.set_client_setting(GM, "fight-or-flight.address", base)
        gm, sockets = Seat(context.new_page(), GM), set()
        gm.page.on("websocket", lambda opened: sockets.add(opened.url))
        gm.load(f"https://{HOST}:{port}/game?as={GM}")
        setup = gm.page.locator("#fof-setup")
        setup.get_by_label("Pairing code").fill(service.code)
        click(setup, "Pair")
        expect(setup).to_contain_text("Paired and linked.")
        click(setup, "Close")
        gm.retreat()
        gm.roll(15, 9)
        expect(gm.card).to_contain_text("Escape, at a cost")
        assert f"wss://{HOST}:{port}/fight-or-flight/ws" in sockets

        manifest = gm.evaluate("async url => (await fetch(url)).json()", f"{base}/module/module.json")
        assert manifest["manifest"] == f"{base}/module/module.json"
        assert manifest["download"] == f"{base}/module/module.zip"
        assert (
            gm.evaluate("async url => (await (await fetch(url)).text()).slice(0, 2)", manifest["download"])
            == "PK"
        )
        assert gm.errors == []


def test_connect_moves_to_https_and_checks_the_certificate(tmp_path, monkeypatch):
    with (
        StandIn(sample_fight(), generation=14) as foundry,
        nginx(tmp_path, foundry, f"127.0.0.1:{foundry.port}") as port,
    ):
        service = HostedProcess(tmp_path / "data", foundry)
        assert service.launch(url=f"127.0.0.1:{port}").finish() == 1
        assert "certificate" in service.printed
        assert not foundry.state.sessions

        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
        try:
            line = service.launch(url=f"http://127.0.0.1:{port}/game").wait_for("Foundry:")
        finally:
            service.stop()
        assert line.split() == ["Foundry:", f"https://127.0.0.1:{port}"]
