"""Questions at the keyboard."""

from rich.prompt import Confirm, Prompt
from rich.text import Text


class _YesOrNo(Confirm):
    def process_response(self, value: str) -> bool:
        """Rich takes only the letter, and people also type the word."""
        return super().process_response({"yes": "y", "no": "n"}.get(value.strip().lower(), value))


def ask(question: str) -> str:
    return Prompt.ask(Text(question))


def confirm(question: str, *, default: bool) -> bool:
    return _YesOrNo.ask(Text(question), default=default)
