"""The exercises whose answer is a number. Each is a table in questions.toml."""

import tomllib
from functools import partial
from numbers import Real
from pathlib import Path
from typing import Any

from fifteen.exercises.catalogue import add
from fifteen.exercises.exercise import Exercise
from fifteen.exercises.trial import Trial
from fifteen.exercises.verdict import Verdict

QUESTIONS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _judge(name: str, trial: Trial) -> Verdict:
    """It does not give the right number away."""
    answer: Any = trial.answer
    if isinstance(answer, bool) or not isinstance(answer, Real):
        trial.fail("wrong-type", f"The answer is a number, such as 12, and not {answer!r:.80}.")
    if answer == QUESTIONS[name]["answer"]:
        return Verdict("right", f"It is {answer:,}.")
    for mistake, known in QUESTIONS[name]["mistakes"].items():
        if answer in known["answers"]:
            trial.fail(mistake, known["advice"])
    trial.fail("wrong-answer", f'It is not {answer:,}. Try exercises.hint("{name}").')


for name, question in QUESTIONS.items():
    exercise = Exercise(partial(_judge, name), question["hints"], is_code=False)
    add(name, question["working"], exercise)
