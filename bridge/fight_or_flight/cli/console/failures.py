"""A command's failure as one plain line, and its exit status."""

from cyclopts import exceptions as parser

from ...encounter_file.problems import did_you_mean
from .. import COMMANDS
from .invocation import quoted, typed
from .terminal import complain

FAILED, BAD_USAGE = 1, 2

# A bare word after one of these commands was most likely meant for this flag.
_LIKELY_FLAG = {"package": "--output", "install": "--foundry-data"}


def report(error: Exception, arguments: list[str]) -> int:
    if not isinstance(error, parser.CycloptsError):
        complain(str(error))
        return FAILED
    command = f"{arguments[0]} " if arguments and arguments[0] in COMMANDS else ""
    complain(f"{_worded(error, arguments)} For help: {typed(f'{command}--help')}")
    return BAD_USAGE


def _worded(error: Exception, arguments: list[str]) -> str:
    match error:
        case parser.UnknownCommandError(unused_tokens=[word, *_]):
            return f'There is no command "{word}"{did_you_mean(word, COMMANDS) or "."}'
        case parser.UnusedCliTokensError(unused_tokens=[_, *_] as words):
            return _left_over(words, arguments)
        case parser.CoercionError(token=token) if token and token.keyword:
            if error.target_type is bool:
                return f"{token.keyword} takes no value."
            return f'{token.keyword} must be a whole number, not "{token.value}".'
        case parser.MissingArgumentError(argument=argument) if argument:
            if argument.name in arguments:
                return f"{argument.name} needs a value after it."
            return f"{arguments[0]} needs {argument.name.rstrip('.')}."
        case parser.RepeatArgumentError(token=token):
            return f"Give {token.keyword} only once."
    return str(error)


def _left_over(words: list[str], arguments: list[str]) -> str:
    command, extra = arguments[0], " ".join(words)
    said = f'{command} does not know what to do with "{extra}".'
    if arguments[1:2] != words[:1]:
        return f"{said} If a path or a name has a space in it, put all of it in quotes."
    if flag := _LIKELY_FLAG.get(command):
        return f"{said} Did you mean {flag} {quoted(extra)}?"
    return said
