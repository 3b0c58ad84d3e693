"""Lists what each translation lacks, has too much of, or words with other placeholders than English."""

import argparse
import json
import sys
from collections.abc import Iterator

from fight_or_flight.bundle import FOLDER
from fight_or_flight.text.words import PLACEHOLDER, PLURAL_FORM

_FORMS = {"zero", "one", "two", "few", "many", "other"}


def read(code: str) -> dict[str, str]:
    texts: dict[str, str] = json.loads((FOLDER / "lang" / f"{code}.json").read_bytes())
    return texts


def codes() -> list[str]:
    return sorted(path.stem for path in (FOLDER / "lang").glob("*.json"))


def shown(text: str) -> set[str]:
    """What a text puts in. A plural shows its number only where it has a `#`."""
    return {
        f"{name}, {kind}" if kind in ("term", "distance") else name
        for name, kind, style in PLACEHOLDER.findall(text)
        if kind != "plural" or "#" in style
    }


def text_problems(text: str, english: str) -> Iterator[str]:
    if not text.strip():
        yield "is empty"
    if shown(text) != shown(english):
        yield f"has the placeholders {sorted(shown(text))}, where English has {sorted(shown(english))}"
    if set("{}") & set(PLACEHOLDER.sub("", text)):
        yield "has a brace that is no part of a placeholder"
    arguments = {name for name, kind, _ in PLACEHOLDER.findall(english) if kind != "term"}
    for name, kind, style in PLACEHOLDER.findall(text):
        forms = dict(PLURAL_FORM.findall(style)).keys()
        if kind not in ("", "plural", "term", "distance") or (kind == "term" and not style):
            yield f"has a placeholder of an unknown form: {name}"
        elif kind == "plural" and (name not in arguments or "other" not in forms or forms - _FORMS):
            yield f"has a plural that needs an argument of the English text, and the form `other`: {name}"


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
