"""Planning the shop's month backwards, a day at a time."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..._support.arguments import whole_number
from ..._support.words import count
from ...mdp.shop import Terms, shop
from ...solvers.dp.horizon import horizon_steps
from ...solvers.dp.number_kinds import converted, near_best
from ...ui import Choice, Moment, Number, Parts, Stepper, figure
from ...ui.html import Markup
from ...ui.state_map import StateMap

VIEWS = {"orders": "kites to order", "values": "profit still to come"}


class HorizonStepper(Stepper):
    """The best order for each stock in `worlds.shop()`, with one day left, then two, and so on.

    >>> board = HorizonStepper()
    >>> _ = board.click("step"), board.click("step")
    >>> board.news
    'With 2 days left, an empty shop is worth 12.81, which is 12.81 more. It orders 7.'
    """

    title, verb = "The month, planned backwards", "One day more"

    def __init__(self, days: int = 12) -> None:
        self.days, self.terms, self.view = whole_number("days", days, 1, 30), Terms(), "orders"
        self.restart()

    def steps(self) -> Iterator[Moment]:
        model = converted(shop(**vars(self.terms)), float)
        before = dict.fromkeys(model.S, 0.0)
        values = {(s, 0): 0.0 for s in model.S}
        orders: dict[Any, Any] = {(s, 0): "closed" for s in model.S}
        shown = {"values": values, "orders": orders}
        yield Moment("With no days left, every stock is worth 0.", shown)
        for n, (V, Q) in enumerate(islice(horizon_steps(model, before), self.days), 1):
            values = values | {(s, n): V[s] for s in V}
            orders = orders | {(s, n): near_best(Q[s])[0] for s in V}
            news = (
                f"With {count(n, 'day')} left, an empty shop is worth {figure(V[0], 2)}, which is "
                f"{figure(V[0] - before[0], 2)} more. It orders {orders[0, n] or 'nothing'}."
            )
            yield Moment(news, {"values": values, "orders": orders}, last=n == self.days)
            before = V

    def picture(self, shown: Any) -> Markup:
        to_come = {(0, n): None for n in range(self.days + 1)}
        cells = to_come | shown[self.view]
        return StateMap(self.news, cells, "kites in stock", "days left", VIEWS[self.view]).html()

    def settings(self) -> Parts:
        yield Choice("view", "Show", list(VIEWS), restarts=False, place="front")
        yield Number("fee", "The van's fee", 0, 60, of="terms")
        yield Number("storage", "A night's storage", 0, 10, of="terms")
