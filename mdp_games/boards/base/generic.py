"""The board of a game that has no drawing, and of which nothing is known in advance."""

from functools import cached_property

from ...game import State
from ...players.simple import random_player
from ...solvers.pricers.base import Pricer
from ...solvers.pricers.survey import survey
from ...ui import Parts
from ...ui.html import note, tag
from . import plain
from .game_board import GameBoard

STORY = 8  # moves


class GenericBoard(GameBoard):
    """Where a game has no one best play, its coach prices moves against the opponent."""

    hint_caption = "Show prices"
    _reads_any = False  # A reader's own player would be called thousands of times, unasked.

    def solved_otherwise(self, asked: bool) -> bool:
        self.reads_opponent, self._reads_any = self.study.needs_opponent, asked
        return self.reads_opponent and (self.solved() or not asked)

    def pricer(self) -> Pricer:
        own = self.reads_opponent and self.opponents[self.opponent] is not random_player
        if own and not self._reads_any:
            raise ValueError("to have your moves priced against your own player, use coach=True")
        return super().pricer()

    def caption(self, s: State) -> str:
        sure = self.study.pricer.sure  # Then the review tells every move, in order.
        return "" if sure else f"At {plain.in_brief(self.game.view(s, self.seat))}: "

    def panels(self) -> Parts:
        yield from super().panels()
        on_show = self.priced and (self.coaching or self.hinting or self.reviewing)
        if self.reads_opponent and on_show:
            yield note("This game has no one best play, so prices are against this opponent.")
        if not self.reviewing:
            earlier = list(zip(self.match.states, self.match.history))[: -len(self.told) or None]
            story = " ".join(self.narrate(s, a) for s, (_, a) in earlier[-STORY:])
            yield story and note(tag("b", "Earlier: "), story)

    @cached_property
    def _has_secrets(self) -> bool:
        """A reader's game may hide things in its views, and give no `imagine`."""
        return survey(self.game).secrets
