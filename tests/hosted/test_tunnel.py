import json

import pytest

from fight_or_flight.hub import limits
from fight_or_flight.hub.tunnel import PART_CHARACTERS, Tunnel

from .parties import hello


@pytest.fixture
def sent():
    return []


@pytest.fixture
def tunnel(hub, sent):
    """The GM "gm" has a paired wire "a", whose next part is number 1."""
    tunnel = Tunnel(hub, lambda user, frame: sent.append((user, frame)))
    tunnel.set_gms(["gm", "other"])
    tunnel.receive("gm", {"kind": "open", "wire": "a"})
    tunnel.receive("gm", part(0, hello(code=hub.admission.new_code())))
    assert [frame["kind"] for _, frame in sent] == ["up", "up", "opened", "part"]
    sent.clear()
    return tunnel


def part(n, text, more=False, wire="a"):
    return {"kind": "part", "wire": wire, "n": n, "text": text, "more": more}


CLOSED = [("gm", {"kind": "close", "wire": "a"})]


def test_a_long_message_is_split_into_frames_under_a_megabyte(tunnel, sent):
    text = "\N{DRAGON}" * (2 * PART_CHARACTERS + 1)
    tunnel.wires["gm", "a"].send(text.encode())
    assert [(frame["n"], frame["more"]) for _, frame in sent] == [(1, True), (2, True), (3, False)]
    assert "".join(frame["text"] for _, frame in sent) == text
    assert max(len(json.dumps(frame)) for _, frame in sent) < 900_000


def test_a_character_cut_in_half_is_put_together(tunnel, hub):
    tunnel.receive("gm", part(1, '{"type": "world", "world": {"players": {"p": {"name": "\ud83d', more=True))
    tunnel.receive("gm", part(2, '\udc09", "online": true}}}}'))
    assert hub.sessions["w"].tables.world.players["p"].name == "\N{DRAGON}"


@pytest.mark.parametrize(
    "frame",
    [part(0, "{}"), part(2, "{}"), part(1, None), part(1, "x" * (PART_CHARACTERS + 1))],
    ids=["repeat", "gap", "no text", "too long"],
)
def test_a_part_that_does_not_fit_ends_the_wire(tunnel, hub, sent, frame):
    tunnel.receive("gm", frame)
    assert (sent, hub.connections, tunnel.wires) == (CLOSED, {}, {})


def test_reassembly_is_bounded(tunnel, hub, sent):
    count = 0
    while hub.connections:
        count += 1
        tunnel.receive("gm", part(count, "x" * PART_CHARACTERS, more=True))
        assert count * PART_CHARACTERS < limits.MESSAGE_BYTES + 2 * PART_CHARACTERS
    assert count * PART_CHARACTERS > limits.MESSAGE_BYTES
    assert sent == CLOSED


def test_nothing_is_held_before_a_hello(tunnel, sent):
    tunnel.receive("gm", {"kind": "open", "wire": "b"})
    tunnel.receive("gm", part(0, "{", more=True, wire="b"))
    assert [frame["kind"] for _, frame in sent] == ["opened", "close"]


def test_a_wire_belongs_to_its_sender(tunnel, hub, sent):
    for sender in ("player", "other"):
        tunnel.receive(sender, part(1, '{"type": "world", "world": {}}'))
        tunnel.receive(sender, {"kind": "close", "wire": "a"})
    assert sent == [("other", {"kind": "close", "wire": "a"})]
    assert [tab.ready for tab in hub.sessions["w"].tabs] == [False]


@pytest.mark.parametrize(
    "frame",
    [
        None,
        [],
        {},
        {"kind": "open", "wire": "a"},
        {"kind": "open", "wire": []},
        {"kind": "views", "wire": "a"},
    ],
)
def test_a_strange_frame_or_a_repeated_open_changes_nothing(tunnel, hub, sent, frame):
    tunnel.receive("gm", frame)
    assert (sent, len(hub.connections)) == ([], 1)


def test_a_demoted_writer_gets_no_last_word_on_any_tab(tunnel, hub, sent):
    tunnel.receive("gm", {"kind": "open", "wire": "b"})
    tunnel.receive("gm", part(0, hello(tab="second", code=hub.admission.new_code("w")), wire="b"))
    for wire in "ab":
        tunnel.receive("gm", part(1, '{"type": "world", "world": {}}', wire=wire))
    assert [tab.ready for tab in hub.sessions["w"].tabs] == [True, True]
    sent.clear()
    tunnel.set_gms(["other"])
    assert sent == [("gm", {"kind": "close", "wire": wire}) for wire in "ab"]
    assert not hub.sessions
