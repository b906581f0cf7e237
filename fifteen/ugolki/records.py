"""A game as text: a line of rules, and then the moves, as in `1. a2-a4 h7-h5`."""

import re

from fifteen.errors import MoveError, OptionError
from fifteen.ugolki.matches import Game
from fifteen.ugolki.position import Position
from fifteen.ugolki.rules import SIDE_NAMES

HEADER = re.compile(
    r"\ufeff?\s*ugolki\s+(\S+)(\s+diagonal)?"
    r"(?:\s+leave_by=(?P<leave_by>\d{1,6}))?(?:\s+last_move=(?P<last_move>\d{1,6}))?",
    re.IGNORECASE,
)


def write_game(game: Game) -> str:
    """The record of a game that began at the start."""
    rules = game.positions[0].rules
    if game.positions[0] != Position(rules.houses, 0, rules):
        raise OptionError("only a game that began at the start can be written down")
    limits = f"leave_by={rules.leave_by} last_move={rules.last_move}"
    rounds = [" ".join(map(str, game.moves[i : i + 2])) for i in range(0, len(game.moves), 2)]
    header = f"ugolki {rules.house}{' diagonal' * rules.diagonal} {limits}"
    return "\n".join([header, *(f"{number}. {moves}" for number, moves in enumerate(rounds, 1))])


def read_game(text: str) -> Game:
    """Replay a record. An error names the first move that is wrong.

    >>> read_game("ugolki 3x3  1. a2-a4 h7-h5").moves
    [<Move a2-a4>, <Move h7-h5>]
    """
    if not (header := HEADER.match(text)):
        raise MoveError('a record begins with its rules, such as "ugolki 3x3"')
    limits = {key: int(value) for key, value in header.groupdict().items() if value}
    game = Game([Position.start(header[1].lower(), diagonal=bool(header[2]), **limits)], [])
    for word in re.sub(r"\b\d+\.|[,;]", " ", text[header.end() :].replace("–", "-")).split():
        try:
            game.add(word)
        except MoveError as error:
            number, side = divmod(len(game.moves), 2)
            raise MoveError(
                f"{SIDE_NAMES[side]}'s move {number + 1}, {word[:30]}, is wrong: {error}"
            ) from None
    return game
