import re

import pytest

from fight_or_flight.bundle import FOLDER


@pytest.mark.parametrize("path", sorted(FOLDER.glob("templates/**/*.hbs")), ids=lambda path: path.name)
def test_a_value_is_escaped_and_cannot_be_shadowed(path):
    """Helpers are shared by every module, and one called `max` or `when` would win over a bare `{{max}}`."""
    text = path.read_text(encoding="utf-8")
    assert re.findall(r"\{\{(?!else\}|this\})\w+\}\}", text) == []
    assert "{{{" not in text
