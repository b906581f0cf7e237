"""The usual exam question: a small graph with estimates, five searches, and two questions on h."""

from fifteen.exams.question import Question
from fifteen.exams.setting import random_question

__all__ = ["Question", "random_question"]
