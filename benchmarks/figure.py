from dataclasses import dataclass


@dataclass
class Figure:
    value: float
    detail: dict[str, float]  # the baseline, and whatever else explains the value


class WrongAnswer(Exception):
    """A figure is worth nothing unless the work was really done."""


def require(condition: object, problem: str) -> None:
    if not condition:
        raise WrongAnswer(problem)
