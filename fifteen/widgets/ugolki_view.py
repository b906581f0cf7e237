"""A game of Ugolki against the computer."""

from typing import Any

from fifteen import draw
from fifteen.errors import OptionError
from fifteen.ugolki.evaluation import WIN, Evaluation, mended
from fifteen.ugolki.matches import Game
from fifteen.ugolki.players import LEVELS, Thought
from fifteen.ugolki.position import Position
from fifteen.ugolki.records import read_game, write_game
from fifteen.ugolki.rules import HOUSES, SIDE_NAMES, WHITE, square_name
from fifteen.widgets.view import Reply, View, bundle

SIDES = [name.lower() for name in SIDE_NAMES]
CANDIDATES_SHOWN = 8


class UgolkiView(View):
    """The kernel keeps the game, which is `view.game`. The browser selects and animates."""

    _esm = bundle("ugolki.js")

    def __init__(
        self, settings: dict[str, Any], evaluate: Evaluation, limits: dict[str, int]
    ) -> None:
        self.evaluate, self.limits = evaluate, limits
        menus = {"house": list(HOUSES), "side": SIDES, "level": list(LEVELS)}
        for name, options in menus.items():
            if settings[name] not in options:
                raise OptionError(
                    f"the {name} is one of {', '.join(options)}, not {settings[name]!r}"
                )
        super().__init__(
            lambda: self.on_new(settings["house"], settings["diagonal"]),
            settings=settings,
            menus=menus,
        )

    def on_new(self, house: str, diagonal: bool) -> Reply:
        self.game = Game([Position.start(house, diagonal=diagonal, **self.limits)], [])
        return self._state()

    def on_load(self, text: str) -> Reply:
        self.game = read_game(text)
        return self._state()

    def on_move(self, move: str) -> Reply:
        self.game.add(move)
        return self._state()

    def on_reply(self, level: str) -> Reply:
        thought = self._think(level)
        return self.on_move(str(thought.move)) | {"thinking": self._explain(thought)}

    def on_hint(self) -> Reply:
        return {"move": str(self._think("hard").move)}

    def on_undo(self, side: str) -> Reply:
        """Go back to this side's last turn, if it has had one."""
        turns = [
            n
            for n, p in enumerate(self.game.positions[:-1])
            if SIDES[p.turn] == side and p.moves()[0].path
        ]
        if turns:
            del self.game.positions[turns[-1] + 1 :], self.game.moves[turns[-1] :]
        return self._state()

    def _think(self, level: str) -> Thought:
        return LEVELS[level](self.game.positions[-1], evaluate=self.evaluate)

    def _explain(self, thought: Thought) -> Reply:
        sign = 1 if self.game.positions[-2].turn == WHITE else -1

        def score(value: float, exact: bool) -> str:
            if abs(value) > WIN / 2:
                return "loses" if value < 0 else "wins" if exact else "may win"
            return f"{'' if exact else 'at most '}{value:+.1f}"

        shown = thought.candidates[:CANDIDATES_SHOWN]
        return {
            "summary": f"It looked {thought.depth} ahead, at {thought.nodes:,} positions. Its best "
            f"{len(shown)} of {len(thought.candidates)} moves, with higher better for it:",
            "candidates": [[str(c.move), score(sign * c.value, c.exact)] for c in shown],
        }

    def _state(self) -> Reply:
        now = self.game.positions[-1]
        return {
            "rules": {
                name: getattr(now.rules, name)
                for name in ("house", "diagonal", "leave_by", "last_move")
            },
            "houses": [sorted(map(square_name, house)) for house in now.rules.houses],
            "history": [[*map(square_name, move.path)] for move in self.game.moves],
            "legal": [[*map(square_name, move.path)] for move in now.moves()],
            "outcome": str(now.outcome or ""),
            "record": write_game(self.game),
        }

    def still(self) -> draw.Picture:
        return draw.positions(
            self.game.positions[-1:], title="A game of Ugolki (live when the cell is run)"
        )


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
