import gzip
import json

import pytest

from tests.standin import read_actors, samples


def test_a_name_in_capitals_reads_the_same(tmp_path):
    path = tmp_path / "FOES.JSONL.GZ"
    path.write_bytes(gzip.compress(f"{json.dumps(samples.ogre())}\n{json.dumps(samples.ghoul())}\n".encode()))
    assert [actor["name"] for actor in read_actors(path)] == ["Ogre", "Ghoul"]


@pytest.mark.parametrize("text", ["", json.dumps(samples.ogre() | {"name": None})], ids=["empty", "nameless"])
def test_a_file_with_no_actor_is_refused(tmp_path, text):
    (tmp_path / "actor.json").write_text(text)
    with pytest.raises(ValueError, match="not an actor export"):
        read_actors(tmp_path / "actor.json")
