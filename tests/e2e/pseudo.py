"""A made-up language with no plain Latin letter, whose texts are 40% longer than English."""

import json
import shutil
from pathlib import Path
from string import ascii_letters

from fight_or_flight.bundle import FOLDER
from fight_or_flight.text.words import PARSER

CODE = "pseudo"
_ACCENTED = str.maketrans(ascii_letters, "áƀçðéƒĝĥîĵķļɱñöþɋŕšţûṽŵẋýžÅƁÇÐÉƑĜĤÎĴĶĻṀÑÖÞǪŔŠŢÛṼŴẊÝŽ")


def _stretched(text: str) -> str:
    """Two letters in five are doubled, so that words grow as well as sentences."""
    return "".join(each * (2 if place % 5 in (1, 3) else 1) for place, each in enumerate(text)).translate(
        _ACCENTED
    )


def _translated(text: str) -> str:
    tokens = []
    PARSER.parse(text.replace("{english_", "{"), tokens)  # Only English inflects a name or spells a count.
    return "".join(_stretched(each["text"]) if each["type"] == "text" else each["text"] for each in tokens)


def module_with_pseudo(folder: Path) -> Path:
    """A copy of the module that has this language too."""
    shutil.copytree(FOLDER, folder, ignore=shutil.ignore_patterns("runtime"))
    english = json.loads((FOLDER / "lang" / "en.json").read_bytes())
    texts = {key: _translated(text) for key, text in english.items()} | {"FOF.locale": "en"}
    (folder / "lang" / f"{CODE}.json").write_text(json.dumps(texts), "utf-8")
    manifest = json.loads((folder / "module.json").read_bytes())
    manifest["languages"].append({"lang": CODE, "name": CODE, "path": f"lang/{CODE}.json"})
    (folder / "module.json").write_text(json.dumps(manifest), "utf-8")
    return folder
