"""What Pong hau k'i and Mū Tōrere share: slide a stone into the one gap, or lose."""

from typing import ClassVar, NamedTuple

from ..game import Action, Game

STONES, GAP = "XO", "."  # seat 0 plays X


class Stones(NamedTuple):
    points: str  # what stands on each point; the centre is point 0
    turn: int = 0


class BlockingGame(Game):
    """An action is the point whose stone slides along a line into the gap."""

    neighbours: ClassVar[tuple[tuple[int, ...], ...]]  # the points joined to each point

    def actions(self, s: Stones) -> list[int]:
        gap = s.points.index(GAP)
        return [point for point in self.neighbours[gap] if s.points[point] == STONES[s.turn]]

    def result(self, s: Stones, point: int) -> Stones:
        points = s.points.replace(GAP, STONES[s.turn])
        return Stones(points[:point] + GAP + points[point + 1 :], 1 - s.turn)

    def score(self, s: Stones, seat: int) -> int:
        if self.actions(s):
            return 0
        return -1 if seat == s.turn else +1

    def describe(self, s: Stones, point: int) -> str:
        return f"slide from {point_name(point)} to {point_name(s.points.index(GAP))}"

    def refusal(self, s: Stones, point: Action) -> str:
        """What is wrong with an illegal move, in words."""
        if type(point) is not int or not 0 <= point < len(s.points):
            return f"a move is the number of a point, from 0 to {len(s.points) - 1}"
        if s.points[point] != STONES[s.turn]:
            return f"you have no stone on {point_name(point)}"
        if point not in self.neighbours[s.points.index(GAP)]:
            return f"no line joins {point_name(point)} to the gap"
        return "a stone may enter the centre only from beside an enemy stone"


def point_name(point: int) -> str:
    return f"point {point}" if point else "the centre"
