"""The sieve that finds Chomp's P shapes, on a bar small enough to show every shape."""

from collections.abc import Iterator
from math import comb

from ..._support.words import capital, count, series
from ...boards.chomp import shape_in_words, small_bar
from ...game import states
from ...games.chomp import Bar, Chomp
from ...ui import Moment, Stepper
from ...ui.html import Html, Markup, join, moved, note, svg, tag

Shape = tuple[int, ...]

MOST_SHAPES = 70  # a bar of 4 x 4
SIDE = 10  # of a square of chocolate, in a picture


class ChompSieve(Stepper):
    """Find the first shape that is not crossed off; then cross off all that can be bitten to it.

    >>> board = ChompSieve(Chomp(2, 2))
    >>> _ = [board.click("step") for _ in range(2)]
    >>> board.news
    'One bite reaches 1 from 1+1 and 2. Cross them off, as N.'
    """

    title = "The sieve for P shapes"
    pace = 1800

    def __init__(self, game: Chomp) -> None:
        if type(game) is not Chomp or not game.last_loses:
            raise TypeError("the sieve needs a game of Chomp in which the last bite loses")
        if comb(game.rows + game.columns, game.rows) > MOST_SHAPES:
            raise ValueError(f"the sieve can show up to {MOST_SHAPES} shapes; try Chomp(3, 4)")
        self.game = game
        self.shapes = sorted({s.lengths for s in states(game)})
        self.restart()

    def steps(self) -> Iterator[Moment]:
        """Each shows the latest P shape, and the shapes that it has just crossed off."""
        self.known: dict[Shape, str] = {(): "N"}
        yield Moment("The empty wrapper is N, so it is crossed off from the start.", (None, []))
        for shape in (shape for shape in self.shapes if shape not in self.known):
            self.known[shape], name = "P", _name(shape)
            yield Moment(f"The first shape with no mark is {name}. It must be P.", (shape, []))
            if parents := [s for s in self.shapes if shape in self._bitten(s)]:
                self.known.update(dict.fromkeys(parents, "N"))
                names, them = series(map(_name, parents)), "them" if parents[1:] else "it"
                news = f"One bite reaches {name} from {names}. Cross {them} off, as N."
                yield Moment(news, (shape, parents))
        found = count(list(self.known.values()).count("P"), "P shape")
        yield Moment(f"Every shape has a mark. We worked only from the {found}.", (None, []), True)

    def _bitten(self, shape: Shape) -> list[Shape]:
        return [self.game.result(Bar(shape), a).lengths for a in self.game.actions(Bar(shape))]

    def picture(self, shown: tuple[Shape | None, list[Shape]]) -> Markup:
        letters = list(self.known.values())
        unmarked = len(self.shapes) - len(letters)
        tally = f"{letters.count('P')} P, {letters.count('N')} crossed off, {unmarked} with no mark"
        cards = (self._card(shape, *shown) for shape in self.shapes)
        return tag("ol", cards, cls="mdp-sieve"), note(tally)

    def _card(self, shape: Shape, current: Shape | None, parents: list[Shape]) -> Html:
        """A shape and its mark. One just crossed off shows the bite that leaves the P shape."""
        width, height = SIDE * self.game.columns, SIDE * self.game.rows
        layers = small_bar(self.game, Bar(shape), SIDE)
        if current and shape in parents:
            left = small_bar(self.game, Bar(current), SIDE)
            layers = join(tag("g", layers, cls="mdp-sieve-bite"), left)
        centred = moved(width / 2, height / 2, layers)
        letter = self.known.get(shape)
        label = f"{capital(shape_in_words(shape))}: {letter or 'no mark'}"
        marked = {"N": "is-crossed", "P": "is-kept"}.get(letter or "")
        kind = [marked, shape == current and "is-current", shape in parents and "is-parent"]
        name = tag("span", _name(shape), aria_hidden=True)
        mark = letter and tag("b", letter, aria_hidden=True)
        return tag("li", svg(width, height, label, centred), name, mark, cls=kind)


def _name(shape: Shape) -> str:
    return "+".join(map(str, shape)) or "empty"
