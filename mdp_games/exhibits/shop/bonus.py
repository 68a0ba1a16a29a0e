"""The reader sets a manager's bonus, and the manager plays perfectly for it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ...mdp.model import MDP
from ...mdp.shop import shop
from ...solvers.dp.average import average_reward
from ...ui import Choice, Number, Parts, Scene, facts, figure
from ...ui.html import Markup
from ...ui.state_map import policy_map


class Target(NamedTuple):
    caption: str
    measure: Callable[[int, int, int], int]  # of the stock, the order and what is left at night


TARGETS = {
    "sell-out": Target("Each night with nothing unsold", lambda s, a, t: t == 0),
    "sale": Target("Each kite sold", lambda s, a, t: s + a - t),
    "stock": Target("Each kite in stock at night", lambda s, a, t: t),
    "growth": Target("Each kite by which the stock grows", lambda s, a, t: t - s),
}


class BonusBoard(Scene):
    """The manager of `worlds.shop()` plays for its profit plus a bonus, in the long run.

    >>> board = BonusBoard()
    >>> _ = board.click("bonus", "20")
    >>> board.news
    'The manager never orders a kite. The shop makes 10.79 a day less than it could.'
    """

    title = "A bonus for the manager"
    instructions = "The manager is scored by the shop's profit, plus your bonus."

    def __init__(self) -> None:
        self.shop, self.target, self.bonus = shop(), "sell-out", 0
        self.possible = average_reward(self.shop).gain
        self.restart()

    def restart(self) -> None:
        measure = TARGETS[self.target].measure

        def scored(s: int, a: int) -> dict[Any, Any]:
            P = self.shop.P(s, a)
            return {(t, r + self.bonus * measure(s, a, t)): p for (t, r), p in P.items()}

        table = {s: {a: scored(s, a) for a in self.shop.A(s)} for s in self.shop.S}
        best = average_reward(MDP(table, self.shop.start))
        self.policy = {s: tied[0] for s, tied in best.policy.items()}
        self.score, self.profit = best.gain, average_reward(self.shop, self.policy).gain
        self.news = f"{self._habit()} {self._damage()}"

    def _habit(self) -> str:
        if not self.policy[0]:
            return "The manager never orders a kite."
        low = max(s for s in self.policy if self.policy[s])
        when = f"at a stock of {low} or less" if low else "only when the pegs are bare"
        return f"The manager orders {when}, up to {self.policy[0]}."

    def _damage(self) -> str:
        if (lost := self.possible - self.profit) < 1e-6:
            return "That is best for the shop too."
        return f"The shop makes {figure(lost, 2 if lost > 0.01 else 3)} a day less than it could."

    def stage(self) -> Markup:
        days = {"Manager's score a day": self.score, "Real profit a day": self.profit}
        orders = policy_map(self.policy, "kites in stock", measure="kites to order")
        return facts({name: figure(x, 2) for name, x in days.items()}), orders.html()

    def settings(self) -> Parts:
        captions = {name: target.caption for name, target in TARGETS.items()}
        yield Number("bonus", "Bonus", 0, 25, slider=True, place="front")
        yield Choice("target", "Paid for", captions, place="front")
