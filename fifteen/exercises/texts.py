"""The hints and the messages in texts.toml."""

import tomllib
from pathlib import Path
from typing import Any

EXERCISES: dict[str, Any] = tomllib.loads(
    Path(__file__).with_name("texts.toml").read_text(encoding="utf-8")
)
_SHARED = EXERCISES.pop("any")
#: The exercises whose answer is a number: for each mistake, the answers that give it away.
QUESTIONS = {name: texts["answers"] for name, texts in EXERCISES.items() if "answers" in texts}


def diagnosis(exercise: str, mistake: str, *details: object, seen: str = "") -> str:
    """What was seen, if that is given, and then our words for it. The details fill their braces."""
    table = "rules" if seen else "mistakes"
    words = (_SHARED[table] | EXERCISES[exercise].get(table, {})).get(mistake, "")
    return f"{seen} {words.format(*details)}".strip()
