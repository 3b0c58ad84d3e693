"""What a GM is told when Python cannot start, and the places in which it must."""

import shutil
import threading
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.standin import GM, SECOND_GM
from tests.standin.browser import launch
from tests.standin.runner import MODULE

from ..table import Seat, click
from ..test_setup import setup_of, shows


@pytest.fixture
def generation():
    return 13


def test_a_browser_that_forbids_workers_is_pointed_to_the_service(table):
    forbid = "window.Worker = function () { throw new Error('No workers here') }"
    gm = table.sit(GM, wait=False, sabotage=forbid)
    click(gm.tracker, "Retreat")
    shows(gm, "cannot run in this browser", "cannot-run")
    expect(setup_of(gm)).to_contain_text("No workers here")
    click(setup_of(gm), "The service")
    expect(setup_of(gm).get_by_label("Pairing code")).to_be_visible()


def test_a_python_that_never_starts_is_given_up_on(table):
    silent = """
      window.Worker = class { terminate() {} };
      const later = setTimeout;
      window.setTimeout = (work, ms) => later(work, ms >= 300_000 ? 0 : ms);
    """
    gm = table.sit(GM, wait=False, sabotage=silent)
    click(gm.tracker, "Retreat")
    expect(setup_of(gm)).to_contain_text("keeps stopping in this browser")


def test_a_copy_with_no_python_says_so_to_a_world_that_runs_built_in(start):
    gm = start(settings={"runs": "built_in"}, module=MODULE).sit(GM, wait=False)
    click(gm.tracker, "Retreat")
    expect(setup_of(gm)).to_contain_text("This copy of the module works only with the service.")


@pytest.mark.full
@pytest.mark.parametrize("name", ["pyodide.asm.wasm", "python_stdlib.zip", "packages.bin", "pyodide.mjs"])
def test_a_missing_file_is_reported_and_can_be_tried_again(start, released_module, tmp_path, name):
    module = shutil.copytree(released_module, tmp_path / "module")
    (module / "runtime" / name).unlink()
    gm = start(module=module).sit(GM, wait=False)
    click(gm.tracker, "Retreat")
    expect(setup_of(gm)).to_contain_text("files could not be loaded")
    shutil.copy(released_module / "runtime" / name, module / "runtime")
    gm.errors.clear()  # the browser's own report of the missing file
    click(setup_of(gm), "Try again")
    expect(setup_of(gm)).to_contain_text("Ready.")


@pytest.mark.full
def test_a_gm_whose_browser_cannot_host_plays_through_another(table):
    weak = table.sit(GM, wait=False, sabotage="delete window.Worker")
    expect(weak.tracker).to_contain_text("Needs set-up")
    table.sit(SECOND_GM)
    weak.retreat()
    weak.roll(12, 9)
    expect(weak.card).to_contain_text("Escape, at a cost")


class _Cdn(SimpleHTTPRequestHandler):
    extensions_map = {".mjs": "text/javascript", ".wasm": "application/octet-stream"}

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def cdn(released_module):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Cdn, directory=released_module)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://files.test:{server.server_port}"
        server.shutdown()


@pytest.mark.full
def test_plain_http_with_the_modules_files_on_another_origin(start, browser, cdn):
    foundry = start(prefix="vtt").foundry
    home = f"http://foundry.test:{foundry.port}"
    # Both names lead to loopback, but a browser trusts neither as it does localhost.
    names = ["--host-resolver-rules=MAP *.test 127.0.0.1", "--no-proxy-server"]
    with closing(launch(browser.browser_type, *names)) as elsewhere:
        gm, asked = Seat(elsewhere.new_page(viewport={"width": 1440, "height": 900}), GM), []
        moved = {"Location": f"{cdn}/scripts/main.mjs"}
        gm.page.route(f"{home}/**/scripts/main.mjs", lambda route: route.fulfill(status=302, headers=moved))
        gm.page.context.on("request", lambda request: asked.append(request.url))
        gm.load(f"{home}/vtt/game?as={GM}")
        assert gm.evaluate("isSecureContext") is False
        gm.retreat()
        gm.roll(12, 9)
        expect(gm.card).to_contain_text("Escape, at a cost")
        assert f"{cdn}/runtime/pyodide.asm.wasm" in asked
        assert [url for url in asked if not url.removeprefix("blob:").startswith((home, cdn))] == []
        assert gm.errors == []
