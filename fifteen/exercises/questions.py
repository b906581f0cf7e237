"""Exercises whose answer is a number. The right one is whatever the worked solution computes."""

from numbers import Real
from typing import Any

from fifteen.exercises import solutions
from fifteen.exercises.texts import QUESTIONS, diagnosis
from fifteen.exercises.verdict import Verdict


def mark(name: str, answer: Any) -> Verdict:
    """Judge a number, without giving the right one away."""
    if isinstance(answer, bool) or not isinstance(answer, Real):
        message = f"The answer is a number, such as 12, and not {answer!r:.80}."
        return Verdict("wrong", message, "wrong-type")
    if answer == getattr(solutions, f"my_{name}")():
        return Verdict("right", f"It is {answer:,}.")
    for mistake, answers in QUESTIONS[name].items():
        if answer in answers:
            return Verdict("wrong", diagnosis(name, mistake), mistake)
    return Verdict("wrong", f'It is not {answer:,}. Try exercises.hint("{name}").', "wrong-answer")
