"""A game of Ugolki against the computer."""

from typing import Any, NamedTuple

from fifteen.errors import OptionError
from fifteen.ugolki.evaluation import WIN, Evaluation, mended
from fifteen.ugolki.matches import Game
from fifteen.ugolki.players import LEVELS, Thought, look_ahead
from fifteen.ugolki.position import Position
from fifteen.ugolki.records import read_game, write_game
from fifteen.ugolki.rules import HOUSES, SIDE_NAMES, WHITE, square_name
from fifteen.views.view import Reply, View

SIDES = [name.lower() for name in SIDE_NAMES]
CANDIDATES_SHOWN = 8


class Sitting(NamedTuple):
    """A game, the side that the learner has in it, and how many moves it came with."""

    game: Game
    side: str
    given: int = 0

    def turns(self) -> list[int]:
        """The moves that the learner had a say in, by their numbers."""
        positions = enumerate(self.game.positions[:-1])
        return [n for n, p in positions if SIDES[p.turn] == self.side and p.moves()[0].path]


class UgolkiView(View):
    """The kernel keeps the game, which is `view.game`. The browser selects and animates."""

    script, works_alone = "ugolki.js", False

    def __init__(
        self, settings: dict[str, Any], evaluate: Evaluation, limits: dict[str, int]
    ) -> None:
        self.evaluate, self.limits = evaluate, limits
        self.sittings: list[Sitting] = []  # the last is on the board, and Undo has the others
        menus = {"house": list(HOUSES), "side": SIDES, "level": list(LEVELS)}
        for name, options in menus.items():
            if settings[name] not in options:
                raise OptionError(
                    f"the {name} is one of {', '.join(options)}, not {settings[name]!r}"
                )
        super().__init__(
            lambda: self.on_new(settings["house"], settings["diagonal"], settings["side"]),
            work_on=[settings["house"], settings["diagonal"], settings["side"], limits],
            settings=settings,
            menus=menus,
        )

    @property
    def game(self) -> Game:
        """The game on the board."""
        return self.sittings[-1].game

    def on_new(self, house: str, diagonal: bool, side: str) -> None:
        start = Position.start(house, diagonal=diagonal, **self.limits)
        self._sit_down(Sitting(Game([start], []), side))

    def on_load(self, text: str, side: str) -> None:
        """The learner takes over the side that is to move."""
        game = read_game(text)
        side = side if game.outcome else SIDES[game.positions[-1].turn]
        self._sit_down(Sitting(game, side, len(game.moves)))

    def on_resume(self, text: str, side: str) -> None:
        """The learner goes on with a game of their own."""
        self._sit_down(Sitting(read_game(text), side))

    def on_move(self, move: str) -> None:
        self.game.add(move)
        self._show_game()

    def on_reply(self, level: str) -> None:
        now = self.game.positions[-1]
        if now.outcome or SIDES[now.turn] == self.sittings[-1].side:
            return  # another copy of the view has asked already
        thought = self._think(level)
        thinking = self._explain(thought)
        self.game.add(thought.move)
        self._show_game(thinking=thinking)

    def on_hint(self) -> Reply:
        return {"path": [*map(square_name, self._think("hard").move.path)]}

    def on_undo(self) -> None:
        """Take back the learner's last move. With none, bring back the game before this one."""
        turns = self.sittings[-1].turns()
        has_moved = bool(turns) and turns[-1] >= self.sittings[-1].given
        if len(self.sittings) > 1 and not has_moved:
            self.sittings.pop()
        elif turns:
            del self.game.positions[turns[-1] + 1 :], self.game.moves[turns[-1] :]
        self._show_game()

    def _sit_down(self, sitting: Sitting) -> None:
        self.sittings = [*(old for old in self.sittings if old.turns()), sitting]
        self._show_game()

    def _think(self, level: str) -> Thought:
        return LEVELS[level](self.game.positions[-1], evaluate=self.evaluate)

    def _explain(self, thought: Thought) -> Reply:
        """To choose a move, bounds on the others were enough. To rank them takes true values."""
        now = self.game.positions[-1]
        sign = 1 if now.turn == WHITE else -1
        ranked = look_ahead(now, thought.depth, self.evaluate, exact=CANDIDATES_SHOWN).candidates
        others = [candidate for candidate in ranked if candidate.move != thought.move]
        shown = [thought.candidates[0], *others][:CANDIDATES_SHOWN]
        return {
            "summary": f"It looked {thought.depth} ahead, at {thought.nodes:,} positions. Its best "
            f"{len(shown)} of {len(ranked)} moves, with higher better for it:",
            "candidates": [[str(c.move), _in_words(sign * c.value)] for c in shown],
        }

    def _show_game(self, thinking: Reply | None = None) -> None:
        sitting, now = self.sittings[-1], self.game.positions[-1]
        self.show(
            rules={
                name: getattr(now.rules, name)
                for name in ("house", "diagonal", "leave_by", "last_move")
            },
            side=sitting.side,
            houses=[sorted(map(square_name, house)) for house in now.rules.houses],
            history=[[*map(square_name, move.path)] for move in self.game.moves],
            legal=[[*map(square_name, move.path)] for move in now.moves()],
            outcome=str(now.outcome or ""),
            record=write_game(self.game),
            thinking=thinking,
            can_undo=len(self.sittings) > 1 or bool(sitting.turns()),
        )


def _in_words(value: float) -> str:
    if abs(value) > WIN / 2:
        return "loses" if value < 0 else "wins"
    return f"{value:+z.1f}"


def ugolki(
    house: str = "3x3",
    side: str = "white",
    level: str = "medium",
    *,
    evaluate: Evaluation = mended,
    diagonal: bool = False,
    leave_by: int = 40,
    last_move: int = 80,
) -> UgolkiView:
    """Play at the level "easy", "medium" or "hard". The computer judges by `evaluate`."""
    settings = {"house": house, "side": side, "level": level, "diagonal": diagonal}
    return UgolkiView(settings, evaluate, {"leave_by": leave_by, "last_move": last_move})
