"""Two rooms, four doors and no rule book: the reader does a learner's job by hand."""

from collections import Counter

from ..._support.arguments import whole_number
from ..._support.words import count
from ...chance import Seed, generator, sample
from ...ui import Parts, Scene, scoreline
from ...ui.html import Html, Markup, button, div, tag
from ...worlds import two_rooms


class RoomsBoard(Scene):
    """The reader has a few `games`, and is shown the odds only when they are used up.

    >>> board = RoomsBoard()
    >>> _ = board.click("open:hall right")
    >>> board.room
    'attic'
    """

    title = "Two rooms"

    def __init__(self, games: int = 15, seed: Seed = None) -> None:
        self.mdp, self.rng = two_rooms(), generator(seed, "board")
        self.games = whole_number("games", games, 1, 100)
        self.restart()

    @property
    def over(self) -> bool:
        return len(self.results) == self.games

    def rules(self) -> str:
        return f"Choose doors. Win as many of {count(self.games, 'game')} as you can."

    def stage(self) -> Markup:
        rooms = div("mdp-rooms", map(self._room, ["hall", "attic"]))
        return rooms, scoreline(self.results, self.games, "game")

    def actions(self) -> Parts:
        yield self.restart_button("Start again")

    def _room(self, room: str) -> Html:
        here = room == self.room and not self.over
        name = tag("p", f"The {room}", here and tag("span", "you are here"), cls="mdp-room-name")
        doors = (self._door(room, side, here) for side in self.mdp.A(room))
        return div(["mdp-room", f"mdp-room-{room}", here and "is-here"], name, doors)

    def _door(self, room: str, side: str, here: bool) -> Html:
        won, lost, stairs = (self.seen[room, side, t] for t in ("won", "lost", "attic"))
        notes = "stairs" if stairs else f"won {won} of {won + lost}" if won + lost else "not tried"
        chance = self.mdp.next_states(room, side).get("won", 0)
        odds = self.over and tag("b", f"wins {chance * 6} in 6" if chance else "to the attic")
        action, name = f"open:{room} {side}" if here else None, f"The {side} door of the {room}"
        kind = ["mdp-door", self.opened == (room, side) and "is-last"]
        door = button(tag("span", side), action, kind, aria_label=name, data_focus=here or None)
        return div("mdp-doorway", door, tag("p", notes, odds))

    def on_open(self, door: str) -> None:
        room, side = door.split()
        t, _ = sample(self.mdp.P(room, side), self.rng)
        self.opened = room, side
        self.seen[room, side, t] += 1
        if self.mdp.A(t):
            self.room, self.news = t, f"Stairs! You climb to the {t}, and find two more doors."
            return
        self.results.append(t)
        self.room = self.mdp.start
        self.news = f"Game {len(self.results)}: behind the {side} door, you have {t}. "
        self.news += self._verdict() if self.over else f"Back to the {self.room}."

    def _verdict(self) -> str:
        tries = {(s, a): self.seen[s, a, "won"] + self.seen[s, a, "lost"] for s, a, _ in self.seen}
        doors = [(s, a) for s in self.mdp.S for a in self.mdp.A(s)]
        room, side = max(doors, key=lambda door: self.mdp.R(*door))
        return (
            f"In all you won {self.results.count('won')}. The best door was the {side} one in "
            f"the {room}, and you chose it {count(tries.get((room, side), 0), 'time')}."
        )

    def restart(self) -> None:
        self.room, self.opened = self.mdp.start, ("", "")
        self.results: list[str] = []
        self.seen: Counter[tuple[str, str, str]] = Counter()
        self.news = "Nobody will tell you the rules. Open a door."
