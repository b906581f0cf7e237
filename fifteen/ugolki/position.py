"""A position in Ugolki: its moves, and how the game ends."""

from __future__ import annotations

from typing import NamedTuple

from fifteen.errors import MoveError
from fifteen.frontier import Node
from fifteen.problem import Successor
from fifteen.search import explore
from fifteen.ugolki.rules import BLACK, SIDE_NAMES, WHITE, Rules, Square, square_name


class Move(NamedTuple):
    """The squares that a piece visits, from the first to the last. A pass has none."""

    path: tuple[Square, ...]

    @property
    def start(self) -> Square:
        """Where the piece stands."""
        return self.path[0]

    @property
    def end(self) -> Square:
        """Where it lands."""
        return self.path[-1]

    def __str__(self) -> str:
        return f"{square_name(self.start)}-{square_name(self.end)}" if self.path else "pass"

    def __repr__(self) -> str:
        return f"<Move {_with_every_square(self)}>"


def _with_every_square(move: Move) -> str:
    return "-".join(map(square_name, move.path)) or "pass"


PASS = Move(())


class Outcome(NamedTuple):
    """How a game ended. The winner is WHITE, BLACK, or None for a draw."""

    winner: int | None
    reason: str

    def __str__(self) -> str:
        verdict = "A draw" if self.winner is None else f"{SIDE_NAMES[self.winner]} wins"
        return f"{verdict}: {self.reason}."


class Position(NamedTuple):
    """Where the pieces of White and of Black are, and how many moves the two have made in all.

    >>> position = Position.start("3x3")
    >>> len(position.moves()), position.play("a2-a4").turn == BLACK
    (12, True)
    """

    pieces: tuple[frozenset[Square], frozenset[Square]]
    played: int
    rules: Rules

    @classmethod
    def start(
        cls, house: str = "3x3", *, diagonal: bool = False, leave_by: int = 40, last_move: int = 80
    ) -> Position:
        """A new game with the house "3x3", "3x4" or "triangle"."""
        rules = Rules(house, diagonal, leave_by, last_move)
        return cls(rules.houses, 0, rules)

    @property
    def turn(self) -> int:
        """The side to move: WHITE or BLACK."""
        return self.played % 2

    def moves(self) -> list[Move]:
        """Each (from, to) once, by a shortest path. A pass if stuck; none if the game is over."""
        if self.outcome:
            return []
        taken, found = self.pieces[WHITE] | self.pieces[BLACK], []
        for piece in sorted(self.pieces[self.turn]):
            can_jump = False
            for beside, behind in self.rules.lines[piece]:
                if beside not in taken:
                    found.append(Move((piece, beside)))
                elif behind and behind not in taken:
                    can_jump = True
            if can_jump:
                found += self._jumps(piece)
        return found or [PASS]

    def _jumps(self, piece: Square) -> list[Move]:
        paths: dict[Node | None, tuple[Square, ...]] = {None: ()}
        for node in self.chains(piece):
            paths[node] = (*paths[node.parent], node.state)
        return [Move(path) for path in paths.values() if len(path) > 1]

    def chains(self, piece: Square) -> list[Node]:
        """The tree of a breadth-first search in which a state is a square, and a move one jump."""
        taken, lines = self.pieces[WHITE] | self.pieces[BLACK], self.rules.lines

        def jumps(square: Square) -> list[Successor]:
            return [
                (over, to, 1)
                for over, to in lines[square]
                if over in taken and to and to not in taken
            ]

        return explore(piece, jumps)

    def play(self, move: Move | str) -> Position:
        """The position after a legal move, given as a Move or as text such as "a2-a4"."""
        return self.after(self.legal(move))

    def legal(self, move: Move | str) -> Move:
        """The legal move that has this name, or an error that says why there is none."""
        name = str(move).strip().lower()
        for each in self.moves():
            if name in (str(each), _with_every_square(each)):
                return each
        if self.outcome:
            raise MoveError(f"the game is over. {self.outcome}")
        side, own = SIDE_NAMES[self.turn], {square_name(piece) for piece in self.pieces[self.turn]}
        start, *rest = name.split("-")
        if name == "pass":
            raise MoveError(f"{side} has a move, and so may not pass")
        if not rest:
            raise MoveError("a move is written like a2-a4")
        if start not in own:
            raise MoveError(f"{side} has no piece on {start[:10]}")
        raise MoveError(f"no step or shortest chain of jumps leads from {start} to {rest[-1][:10]}")

    def after(self, move: Move) -> Position:
        """`play` without the check, for a search that took the move from `moves()`."""
        white, black = self.pieces
        ends = {move.path[0], move.path[-1]} if move.path else set()
        pieces = (white, black ^ ends) if self.played % 2 else (white ^ ends, black)
        return Position(pieces, self.played + 1, self.rules)

    @property
    def outcome(self) -> Outcome | None:
        """The result, if the game is over. It is judged only when both have moved equally often."""
        if self.played % 2:
            return None
        (white, black), (near, far), moves = self.pieces, self.rules.houses, self.played // 2
        if white == far or black == near:
            both = white == far and black == near
            reason = "both filled their targets" if both else "its target is full"
            return _compare(white == far, black == near, reason)
        if moves >= self.rules.leave_by and (white & near or black & far):
            who = "both have" if white & near and black & far else "the other side has"
            reason = f"{who} a piece at home after move {moves}"
            return _compare(not white & near, not black & far, reason)
        if moves >= self.rules.last_move:
            home = len(white & far), len(black & near)
            reason = f"after move {moves}, White has {home[0]} in its target and Black {home[1]}"
            return _compare(*home, reason)
        return None

    def __repr__(self) -> str:
        marks = dict.fromkeys(self.pieces[WHITE], "o") | dict.fromkeys(self.pieces[BLACK], "x")
        rows = [
            f"{row + 1} " + " ".join(marks.get((row, col), ".") for col in range(8))
            for row in range(8)
        ]
        state = self.outcome or f"{SIDE_NAMES[self.turn]} ({'ox'[self.turn]}) to move"
        return "\n".join([*reversed(rows), "  a b c d e f g h", str(state)])


def _compare(white: int, black: int, reason: str) -> Outcome:
    return Outcome(None if white == black else WHITE if white > black else BLACK, reason)
