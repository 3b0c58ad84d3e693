"""Pressing Enter in the service's window."""

import os
import re
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest

from fight_or_flight.cli.console.keyboard import RETRY_SECONDS, listen
from fight_or_flight.cli.console.service_window import MOST_WORLDS, print_codes
from fight_or_flight.hub.storage.database import Database
from fight_or_flight.hub.storage.file import FILE_NAME
from fight_or_flight.server.pairing import PairedBrowsers
from tests.cli.playing import Gm, gm_at
from tests.cli.test_pairing import hello
from tests.service_process import COMMAND

posix = pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")

# As a shell runs `COMMAND &`. It then reads a line itself, and does `fg`.
SHELL = """
import fcntl, os, signal, subprocess, sys, termios
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
with subprocess.Popen(sys.argv[1:], process_group=0) as job:
    signal.signal(signal.SIGTERM, lambda *_: job.kill())
    input()
    os.tcsetpgrp(0, job.pid)
    os.write(1, b"foreground")
"""


@contextmanager
def window(folder, *shell):
    ours, theirs = os.openpty()
    command = [*shell, *COMMAND, "serve", "--port", "0", "--data-dir", folder]
    shown = b""

    def read(pattern):
        nonlocal shown
        while not (found := re.search(pattern.encode(), shown)):
            shown += os.read(ours, 4096)
        shown = shown[found.end() :]
        return found[found.lastindex or 0].decode()

    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(command, start_new_session=True, **streams) as process:
        os.close(theirs)
        try:
            address = read(r"Address: +http://(\S+)\s")
            read("Press Enter here")
            yield SimpleNamespace(
                process=process, address=address, read=read, type=lambda keys: os.write(ours, keys)
            )
        finally:
            process.terminate()
    os.close(ours)


@posix
def test_enter_gives_codes_that_work_even_after_ctrl_d_and_it_still_stops(data_dir):
    with window(data_dir) as service:
        service.type(b"\n")
        first = hello(service, "one", code=service.read(r"(\S+)  \(for a new world"))
        assert hello(service, "one", token=first) == first
        service.type(b"\x04\n")
        second = hello(service, "one", code=service.read(r"(\S+)  \(joins"))
        assert hello(service, "one", token=second) == second != first
        service.process.terminate()
        service.read("Stopped.")
        assert service.process.wait() == 0


@posix
def test_a_background_job_goes_on_serving_and_hears_enter_in_the_foreground(data_dir):
    with window(data_dir, sys.executable, "-c", SHELL) as service:
        assert hello(service, "one", code="wrong") == "bad_code"
        service.type(b"fg\n")
        service.read("foreground")
        service.type(b"\n")
        assert hello(service, "one", code=service.read(r"(\S+)  \(for a new world")) != "bad_code"


def test_at_the_end_of_input_it_waits_between_reads():
    waits, presses = [], []
    over = SimpleNamespace(wait=waits.append, is_set=iter([False, False, False, True]).__next__)
    reader, writer = os.pipe()
    os.write(writer, b"\r\n")
    os.close(writer)
    thread = threading.Thread(target=listen, args=(reader, lambda: presses.append(1), over))
    thread.start()
    thread.join()
    os.close(reader)
    assert (presses, waits) == ([1], [RETRY_SECONDS] * 2)


def test_of_many_worlds_a_few_get_a_code(data_dir, capsys):
    with gm_at(data_dir) as gm:
        for number in range(MOST_WORLDS):
            Gm(gm.hub, f"w{number}", f"World {number}\x1b", "Edge", {})
        print_codes(gm.hub.admission, data_dir)
    new, *joining, older = capsys.readouterr().out.splitlines()
    assert ("for a new world" in new, "pair --world NAME" in older) == (True, True)
    assert [("joins" in line, line.isprintable()) for line in joining] == [(True, True)] * MOST_WORLDS


@posix
def test_a_database_in_trouble_gives_its_line_in_place_of_codes(data_dir, capsys):
    with closing(Database(data_dir)) as database:
        (data_dir / FILE_NAME).unlink()
        print_codes(PairedBrowsers(database), data_dir)
    out, err = capsys.readouterr()
    assert (out, FILE_NAME in err) == ("", True)
