import os
import socket
import subprocess
import sys

import pytest

from tests.service_process import COMMAND, HostedProcess
from tests.standin import SERVICE

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a pseudo-terminal")


@posix
def test_a_whole_run_says_what_to_do_and_keeps_no_secret(stand_in, tmp_path):
    foundry = stand_in(generation=14)
    with HostedProcess(tmp_path, foundry) as service:
        sessions = list(foundry.state.sessions)
        foundry.restart()
        service.wait_for("Logged in again.")
    assert service.process.returncode == 0
    lines = service.printed.splitlines()
    assert 'pick "Service", and enter the code' in lines[4]
    assert all(line.endswith("Ctrl-C stops.") for line in lines[5:-2])
    assert lines[-1] == "Stopped."
    kept = service.printed.encode() + b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert not [secret for secret in ("service-password", *sessions) if secret.encode() in kept]


@pytest.mark.parametrize(("password", "message"), [("", "may not be empty"), ("hunter2", "Wrong password")])
def test_a_failure_is_one_line(stand_in, tmp_path, password, message):
    foundry = stand_in()
    foundry.world.passwords[SERVICE] = ""
    service = HostedProcess(tmp_path, foundry).launch(password=password)
    assert service.finish() == 1
    [line] = service.printed.splitlines()
    assert message in line
    assert "hunter2" not in line


@posix
def test_the_prompt_hides_the_password_and_enter_then_gives_a_code(stand_in, tmp_path):
    command = [*COMMAND, "connect", stand_in().url, "--user", SERVICE, "--data-dir", str(tmp_path)]
    environment = {name: value for name, value in os.environ.items() if name != "FOF_FOUNDRY_PASSWORD"}
    ours, theirs = os.openpty()
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(command, env=environment, start_new_session=True, **streams) as process:
        os.close(theirs)
        try:
            shown = b""
            while b"as you type" not in shown:
                shown += os.read(ours, 1000)
            os.write(ours, b"service-password\n")
            while b"Pairing code" not in shown:
                shown += os.read(ours, 1000)
            os.write(ours, b"\n")
            while shown.count(b"for a new world;") < 2:
                shown += os.read(ours, 1000)
        finally:
            process.terminate()
    os.close(ours)
    assert b"service-password" not in shown


def test_doctor_passes_connect_only_while_it_runs(stand_in, tmp_path):
    (tmp_path / "Data").mkdir()
    with HostedProcess(tmp_path / "ours", stand_in()) as service, socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        environment = os.environ | {"FOF_PORT": str(silent.getsockname()[1]), "HOME": str(tmp_path)}
        flags = ["--foundry-data", tmp_path, "--data-dir", service.folder]

        def run(*arguments):
            return subprocess.run(
                [*COMMAND, *arguments, *flags], env=environment, capture_output=True, text=True
            )

        run("install", "--no-launcher")
        done = run("doctor")
        assert (done.returncode, "running with connect" in done.stdout) == (0, True)
        service.kill()
        done = run("doctor")
        assert (done.returncode, "Start the service" in done.stdout) == (1, True)


def test_serve_does_not_import_socketio():
    check = "import sys, fight_or_flight.cli.commands.serve; sys.exit('socketio' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
