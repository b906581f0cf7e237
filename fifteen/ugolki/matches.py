"""Whole games between two players, and seeded tournaments."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from fifteen._support.progress import progress_bar
from fifteen.errors import OptionError
from fifteen.ugolki.players import Player, Thought
from fifteen.ugolki.position import Move, Outcome, Position
from fifteen.ugolki.rules import BLACK, HOUSES, WHITE

OPENING_MOVES = 4  # played at random, so that no two games are alike


class Game(NamedTuple):
    """Every position from the start, and the moves between them."""

    positions: list[Position]
    moves: list[Move]

    @property
    def outcome(self) -> Outcome | None:
        """The result, if the game is over."""
        return self.positions[-1].outcome

    def add(self, move: Move | str) -> None:
        """Play one more move."""
        self.moves.append(legal := self.positions[-1].legal(move))
        self.positions.append(self.positions[-1].after(legal))


class Score(NamedTuple):
    """The first player's results. A draw is worth half a win."""

    wins: int
    draws: int
    losses: int

    @property
    def share(self) -> float:
        """The share of all the points."""
        return (self.wins + self.draws / 2) / sum(self)


def play_game(white: Player, black: Player, start: Position | None = None) -> Game:
    """Let two players finish a game."""
    game = Game([start or Position.start()], [])
    while not game.outcome:
        position = game.positions[-1]
        choice = (white, black)[position.turn](position)
        game.add(choice.move if isinstance(choice, Thought) else choice)
    return game


def tournament(
    player: Player,
    rival: Player,
    games: int = 100,
    seed: int = 1,
    houses: Sequence[str] = tuple(HOUSES),
) -> Score:
    """Play each random opening twice, once with each colour, going through the houses in turn."""
    if type(games) is not int or games < 2 or games % 2:
        raise OptionError(
            f"games must be an even number, so that the colours are fair, not {games!r}"
        )
    random, won, lost = Random(seed), 0, 0
    with progress_bar("Games", games, " games") as bar:
        for pair in range(games // 2):
            opening = Position.start(houses[pair % len(houses)])
            for _ in range(OPENING_MOVES):
                opening = opening.after(random.choice(opening.moves()))
            for side, pairing in (WHITE, (player, rival)), (BLACK, (rival, player)):
                outcome = play_game(*pairing, opening).outcome
                if outcome and outcome.winner is not None:
                    won += outcome.winner == side
                    lost += outcome.winner != side
                bar.update()
    return Score(won, games - won - lost, lost)
