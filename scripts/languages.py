"""Lists what each translation lacks, has too much of, or words with other placeholders than English."""

import argparse
import json
import sys
from collections.abc import Iterator
from typing import Any

from fight_or_flight.bundle import FOLDER
from fight_or_flight.text.words import PARSER, Piece

_FORMS = {"zero", "one", "two", "few", "many", "other"}


def read(code: str) -> dict[str, str]:
    texts: dict[str, str] = json.loads((FOLDER / "lang" / f"{code}.json").read_bytes())
    return texts


def codes() -> list[str]:
    return sorted(path.stem for path in (FOLDER / "lang").glob("*.json"))


def placeholders(parts: list[Piece]) -> Iterator[dict[str, Any]]:
    """Those inside a plural's forms too, where a `#` counts as one."""
    for part in parts:
        if isinstance(part, dict):
            yield part
            for form in part.get("options", {}).values():
                yield from placeholders(form)


def _name(placeholder: dict[str, Any]) -> str:
    """English has "two" and "ghouls" in `english_count` and `english_name`. Others use `count` and `name`."""
    return str(placeholder["name"]).removeprefix("english_")


def shown(found: list[dict[str, Any]]) -> list[str]:
    """What a text puts in. A plural itself shows nothing."""
    return sorted(
        {
            f"<{each['name']}>" if "contents" in each else f"{_name(each)} {each.get('format', '')}".strip()
            for each in found
            if "options" not in each
        }
    )


def text_problems(text: str, english: str) -> Iterator[str]:
    try:
        ours, theirs = (list(placeholders(PARSER.parse(each))) for each in (text, english))
    except SyntaxError as error:
        yield f"is no ICU message: {error}"
        return
    if not text.strip():
        yield "is empty"
    if shown(ours) != shown(theirs):
        yield f"has the placeholders {shown(ours)}, where English has {shown(theirs)}"
    arguments = {_name(each) for each in theirs if each.get("type") != "tag"}
    for each in ours:
        if each.get("type") not in (None, "number", "plural", "tag"):
            yield f"has a placeholder of an unknown form: {each['name']}"
        elif "options" in each and (each["name"] not in arguments or each["options"].keys() - _FORMS):
            yield f"has a plural that needs an argument of the English text, and CLDR's forms: {each['name']}"


def problems(texts: dict[str, str], english: dict[str, str]) -> list[str]:
    found = [f"missing {key}: {english[key]}" for key in english if key not in texts]
    found += [f"surplus {key}" for key in texts if key not in english]
    both = (key for key in english if key in texts)
    return found + [f"{key} {problem}" for key in both for problem in text_problems(texts[key], english[key])]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("code", nargs="*", help=f"any of {', '.join(codes())}; all of them by default")
    failed = False
    for code in parser.parse_args().code or codes():
        try:
            found = problems(read(code), read("en"))
        except (OSError, ValueError) as error:
            found = [f"cannot be read: {error}"]
        print(*(f"{code}: {each}" for each in found or ["complete"]), sep="\n")
        failed |= bool(found)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
