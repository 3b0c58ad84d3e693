import json
import socket
import sqlite3
import threading
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from fight_or_flight.bundle import version
from fight_or_flight.hub.storage.database import Database
from fight_or_flight.hub.storage.file import FILE_NAME
from tests.cli.playing import files_in

MODULE = "vtt/Data/modules/fight-or-flight"


@pytest.fixture
def doctor(run, tmp_path):
    (tmp_path / "vtt" / "Data").mkdir(parents=True)
    run("install", "--foundry-data", "vtt")

    def doctor(port, *flags):
        """The lines of the checks that failed, by name."""
        done = run("doctor", "--port", port, "--foundry-data", "vtt", *flags)
        doctor.out = done.out
        failed = dict(line[9:].split(":", 1) for line in done.out.splitlines() if line.startswith("FAILED"))
        assert (done.status, done.err) == (bool(failed), "")
        return failed

    return doctor


@pytest.fixture
def silent_port():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        yield ours.getsockname()[1]


@contextmanager
def web_server(body):
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            self.send_response_only(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Connection", "close")
            self.end_headers()
            self.wfile.write(body.encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def test_a_sound_set_up_passes_and_is_left_as_it_was(doctor, service, data_dir, tmp_path):
    def contents():
        with closing(sqlite3.connect(data_dir / FILE_NAME)) as database:
            return list(database.iterdump())

    before = contents()
    assert doctor(service.port) == {}
    assert [line.split()[0] for line in doctor.out.splitlines()[:5]] == ["ok"] * 5
    assert contents() == before

    assert "another data folder" in doctor(service.port, "--data-dir", "typo")["Port"]
    assert not (tmp_path / "typo").exists()


def test_it_finds_the_running_service_unless_a_port_is_given(run, doctor, service, silent_port, monkeypatch):
    monkeypatch.setenv("FOF_PORT", str(silent_port))
    done = run("doctor", "--foundry-data", "vtt")
    assert (done.status, service.address in done.out) == (0, True)
    assert f"running on port {service.port}" in doctor(silent_port)["Port"]
    service.kill()
    done = run("doctor", "--foundry-data", "vtt")
    assert (done.status, f"port {silent_port}. Start the service" in done.out) == (1, True)


def test_a_stopped_service_is_the_one_failure_and_no_file_changes(doctor, silent_port, data_dir, tmp_path):
    Database(data_dir).close()
    before = files_in(tmp_path)
    failed = doctor(silent_port)
    assert list(failed) == ["Port"]
    assert "Start the service" in failed["Port"]
    assert files_in(tmp_path) == before


@pytest.mark.parametrize("body", ["not json", "[]", '{"service": "other"}'])
def test_another_program_on_the_port(doctor, body):
    with web_server(body) as port:
        assert "Stop that program" in doctor(port)["Port"]


def test_an_old_service_whose_websocket_does_not_open(doctor):
    with web_server(json.dumps({"service": "fight-or-flight", "version": "0.0.1"})) as port:
        failed = doctor(port)
    assert "Version 0.0.1 is running" in failed["Port"]
    assert "handshake failed" in failed["Websocket"]


def test_a_bad_folder_and_a_bad_database(doctor, silent_port, data_dir):
    data_dir.mkdir()
    (data_dir / FILE_NAME).write_text("not a database, but long enough to be read as one" * 9)
    assert "Restore a backup" in doctor(silent_port)["Database"]
    assert "not a folder" in doctor(silent_port, "--data-dir", data_dir / FILE_NAME / "x")["Data folder"]


def test_each_fault_of_the_module(doctor, silent_port, tmp_path):
    manifest = tmp_path / MODULE / "module.json"
    (tmp_path / MODULE / "scripts" / "main.mjs").unlink()
    assert "missing or changed" in doctor(silent_port)["Module"]
    manifest.write_bytes(manifest.read_bytes().replace(version().encode(), b"0.0.1"))
    assert "Version 0.0.1 is in" in doctor(silent_port)["Module"]
    (tmp_path / MODULE / "runtime").mkdir()
    assert "install_module.py" in doctor(silent_port)["Module"], "install leaves a copy with Python alone"
    (tmp_path / MODULE / "runtime").rmdir()
    manifest.unlink()
    assert "not installed" in doctor(silent_port)["Module"]
    assert "install --foundry-data" in doctor.out


def test_no_foundry_here_is_not_a_failure(run, silent_port, home, monkeypatch):
    monkeypatch.setattr(
        "fight_or_flight.install.foundry_folder.usual_places", lambda _: [home / "FoundryVTT"]
    )
    assert "skipped  Module:" in run("doctor", "--port", silent_port).out
