"""Beat one generation after another. Each is trained while the reader waits."""

from typing import Any

from ..._support.words import count
from ...boards.base.workshop import Trainable
from ...boards.tictactoe import TicTacToeBoard
from ...chance import Seed
from ...game import Action, Game, State
from ...solvers.evaluation.blind_spots import blind_spots
from ...ui import Choice, Json, Parts, Switch
from ...ui.html import Html, button, note, primary, row, span
from .grids import require_learner

RUNGS = 0, 1, 2, 3, 5, 10  # the generations on offer


class GenerationLadder(Trainable, TicTacToeBoard):
    """Tic-tac-toe against the descendants of an untrained `AlphaZero`, playing with no search."""

    title = "Beat one generation after another"
    keepsake_name = "your wins"
    hint_caption = ""

    def __init__(self, player: Any, seed: Seed = None) -> None:
        self.family = [require_learner(player)]
        self.rung, self.beaten, self.pointing = 0, set[int](), False
        self._spots: dict[int, list[Any]] = {}
        super().__init__(player.game, {"network": self._network}, seed=seed)

    def _network(self, game: Game, view: State) -> Action:
        return self.family[self.rung].using(simulations=0)(game, view)

    @property
    def to_train(self) -> int:  # type: ignore[override]
        return max(0, self.rung + 1 - len(self.family))

    @property
    def spots(self) -> list[Any]:
        if self.rung not in self._spots:
            self._spots[self.rung] = blind_spots(self.game, self._network)
        return self._spots[self.rung]

    def name(self, seat: int) -> str:
        return "you" if seat == self.seat else f"generation {self.rung}"

    def rules(self) -> str:
        games = self.rung * self.family[0].settings.games
        past = f"has played itself {count(games, 'time')}" if games else "has never played"
        return f"{super().rules()} Generation {self.rung} {past}."

    def hints(self) -> dict[Action, str]:
        self._outlook = {}
        self._ways = self._ways_to_win() if self.pointing and not self.to_train else set()
        return {}

    def _ways_to_win(self) -> set[Action]:
        """The reader's moves that can still end in a win, against this very opponent."""
        game = self.game

        def wins(s: State) -> bool:
            if not game.actions(s):
                return game.score(s, self.seat) > 0
            moves = game.actions(s) if s.turn == self.seat else [self._network(game, s)]
            return any(wins(game.result(s, a)) for a in moves)

        return {a for a in self.choices if wins(game.result(self.view, a))}

    def badge(self, move: Action) -> Html | None:
        return span("mdp-outlook is-win", "beats it") if move in self._ways else None

    def hinted(self, label: str, move: Action) -> str:
        return f"{label}: beats it" if move in self._ways else label

    def buttons(self) -> list[Any]:
        onward = "next" if self.rung < RUNGS[-1] else None
        if onward and self._won:
            first = primary("Next opponent", onward, data_key="next")
            return [first, button("New game", "new", data_key="new"), super().buttons()[1]]
        return [button("Next opponent", onward, data_key="next"), *super().buttons()]

    @property
    def _won(self) -> bool:
        return self.over and self.match.scores[self.seat] > 0

    def panels(self) -> Parts:
        yield from super().panels()
        yield row(self.control("rung"))
        yield note(self._prospects())

    def _prospects(self) -> str:
        if self.to_train:
            return f"Generation {len(self.family) - 1} is playing itself, to teach the next."
        seats = {spot.seat for spot in self.spots}
        if not seats:
            return "Nobody can beat this one: every line has been tried."
        if 1 - self.seat not in seats:
            starter = "it starts" if self.first else "you start"
            return f"It can be beaten only if {starter}. You can change that in Settings."
        if self.pointing and self.match.waiting and not self._ways:
            return "It can be beaten, but no longer from here."
        return "It can be beaten, and it never varies its play."

    def settings(self) -> Parts:
        captions = {n: f"{n} ✓" if n in self.beaten else str(n) for n in RUNGS}
        yield Choice("rung", "Generation", captions, place="own")
        yield Switch("pointing", "Show how to beat it")
        yield from super().settings()

    def train(self) -> None:
        self.family.append(self.family[-1].trained())

    def on_next(self) -> None:
        self.rung = RUNGS[RUNGS.index(self.rung) + 1]
        self.on_new()

    def make(self, action: Action) -> None:
        super().make(action)
        if self._won:
            self.beaten.add(self.rung)

    def keepsake(self) -> Json:
        return sorted(self.beaten) or None

    def resume(self, keepsake: Json) -> None:
        self.beaten = set(keepsake) & set(RUNGS)
