"""Minimax and alpha-beta on a small tree, one node at a time."""

from collections.abc import Generator, Iterator
from math import inf
from typing import Any, NamedTuple

from ..._support.arguments import true_or_false
from ..._support.words import count, series
from ...games.branches import Branches, Fork
from ...ui import Choice, Moment, Parts, Stepper, figure
from ...ui.html import Markup, lettering, note, svg, tag

Path = tuple[int, ...]

MOST_LEAVES, MOST_LEVELS = 12, 3
WIDTH, MARGIN, LEVEL = 360, 40, 66
ORDERS = {"given": "As given", "best": "Best first", "worst": "Worst first"}


class Visit(NamedTuple):
    """One step of the search: where it is, and what it now knows of that node."""

    path: Path
    label: str
    news: str
    skipped: tuple[Path, ...] = ()


def worth(tree: Any, mine: bool = True) -> float:
    if not isinstance(tree, tuple):
        return tree
    return (max if mine else min)(worth(branch, not mine) for branch in tree)


def ordered(tree: Any, best_first: bool, mine: bool = True) -> Any:
    """The same game, with each player's best moves tried first, or last."""
    if not isinstance(tree, tuple):
        return tree
    branches = [ordered(branch, best_first, not mine) for branch in tree]
    return tuple(sorted(branches, key=lambda b: worth(b, not mine), reverse=mine == best_first))


def visits(
    tree: Any, prune: bool, path: Path = (), alpha: float = -inf, beta: float = inf
) -> Generator[Visit, None, tuple[float, float]]:
    """Tell a search as it goes. It returns the least and the most that the node can be worth."""
    if not isinstance(tree, tuple):
        yield Visit(path, figure(tree), f"This ending pays you {figure(tree)}.")
        return tree, tree
    mine, floor = len(path) % 2 == 0, alpha
    pick, who, sign = (max, "You", "≥") if mine else (min, "They", "≤")
    spans, sure = [(-inf, inf)] * len(tree), -inf if mine else inf
    for i, branch in enumerate(tree):
        spans[i] = yield from visits(branch, prune, (*path, i), alpha, beta)
        low, high = (pick(ends) for ends in zip(*spans))
        before, sure = sure, low if mine else high
        alpha, beta = (max(alpha, low), beta) if mine else (alpha, min(beta, high))
        rest = tuple((*path, j) for j in range(i + 1, len(tree)))
        if rest and prune and alpha >= beta:
            if mine:
                why = f"You can get {figure(low)} here, but they can hold you to {figure(beta)}"
            else:
                why = f"They can hold you to {figure(high)} here, but you can get {figure(alpha)}"
            cut = count(len(rest), "branch", "branches")
            other = "they" if mine else "you"
            told = f"{why} elsewhere, so {other} need never come here. Skip {cut}."
            yield Visit(path, f"{sign}{figure(sure)}", told, rest)
            return low, high
        if rest and sure != before:
            bound = f"at {'least' if mine else 'most'} {figure(sure)}"
            told = f"{who} choose here, so it is worth {bound}."
            yield Visit(path, f"{sign}{figure(sure)}", told)
    label = f"≤{figure(high)}" if high <= floor else f"≥{figure(low)}"
    label = figure(low) if low == high else label
    yield Visit(path, label, f"{who} take the {'highest' if mine else 'lowest'} branch: {label}.")
    return low, high


class PruningBoard(Stepper):
    """Step through the search of a tree of nested lists, with or without pruning.

    >>> board = PruningBoard([[4, 6], [2, 9]], prune=True)
    >>> while not board.over:
    ...     board.advance()
    >>> board.news
    'The game is worth 4 to you. The search looked at 3 of the 4 endings.'
    """

    title = "Searching a small tree"
    pace = 1100

    def __init__(self, tree: Any, prune: bool = False) -> None:
        self.given, self.prune = Branches(tree).tree, true_or_false("prune", prune)
        self.order = "given"
        self.restart()

    def steps(self) -> Iterator[Moment]:
        tree = self.given if self.order == "given" else ordered(self.given, self.order == "best")
        self.game = Branches(tree)
        self.paths: list[Path] = [()]
        for path in self.paths:
            self.paths += [(*path, i) for i in self.game.actions(Fork(path))]
        self.leaves = sorted(path for path in self.paths if not self.game.actions(Fork(path)))
        if not 2 <= len(self.leaves) <= MOST_LEAVES or len(self.paths[-1]) > MOST_LEVELS:
            raise ValueError(
                f"the board can draw from 2 to {MOST_LEAVES} endings, {MOST_LEVELS} moves deep"
            )
        opening = "You move first, and want a high number. The search goes from left to right."
        yield Moment(opening, [])
        past = list(visits(tree, self.prune))
        yield from (Moment(visit.news, past[:n]) for n, visit in enumerate(past[:-1], 1))
        looked = f"The search looked at {len(self._seen(past))} of the {len(self.leaves)} endings."
        yield Moment(f"The game is worth {figure(worth(tree))} to you. {looked}", past, last=True)

    def settings(self) -> Parts:
        yield Choice("prune", "Search", {False: "Minimax", True: "Alpha-beta"}, place="front")
        yield Choice("order", "Order of moves", ORDERS, place="front")

    def _seen(self, past: list[Visit]) -> list[str]:
        return [visit.label for visit in past if visit.path in self.leaves]

    def _place(self, path: Path) -> tuple[float, float]:
        below = [i for i, leaf in enumerate(self.leaves) if leaf[: len(path)] == path]
        gap = (WIDTH - MARGIN) / len(self.leaves)
        return round(MARGIN + gap * (sum(below) / len(below) + 0.5), 1), 24 + LEVEL * len(path)

    def picture(self, past: list[Visit]) -> Markup:
        labels, here = {m.path: m.label for m in past}, past[-1].path if past else None
        cuts = {path for m in past for path in m.skipped}
        edges, nodes = [], []
        for path in self.paths:
            x, y = self._place(path)
            skipped = any(path[:n] in cuts for n in range(len(path) + 1)) and "is-skipped"
            if path:
                above_x, above_y = self._place(path[:-1])
                trail = here is not None and here[: len(path)] == path and "is-trail"
                line = f"M{above_x} {above_y}L{x} {y}"
                edges.append(tag("path", d=line, cls=["mdp-prune-edge", skipped, trail]))
                if path in cuts:
                    at = f"M{(x * 2 + above_x) / 3 - 5:.1f} {y - LEVEL / 3 - 9:.1f}"
                    edges.append(tag("path", d=f"{at}l10 10m0-10l-10 10", cls="mdp-prune-cut"))
            kind = "leaf" if path in self.leaves else ("yours", "theirs")[len(path) % 2]
            half, round_ = {"leaf": (12, 3), "yours": (19, 5), "theirs": (19, 14)}[kind]
            box = tag("rect", x=x - half, y=y - 14, width=2 * half, height=28, rx=round_)
            text = labels.get(path, "" if skipped or kind != "leaf" else "?")
            state = [skipped, path in labels and "is-known", path == here and "is-here"]
            label = lettering(text, x, y + 5)
            nodes.append(tag("g", box, label, cls=["mdp-prune-node", f"is-{kind}", *state]))
        depth = len(self.paths[-1])
        sides = (
            lettering(("you", "they")[n % 2], 2, 28 + LEVEL * n, cls="mdp-prune-side")
            for n in range(depth)
        )
        seen = self._seen(past)
        words = f"A tree with {len(self.leaves)} endings. Seen so far: {series(seen)}."
        drawing = svg(WIDTH, 44 + LEVEL * depth, words, edges, nodes, sides, cls="mdp-prune")
        return drawing, note(f"Endings looked at: {len(seen)} of {len(self.leaves)}")
