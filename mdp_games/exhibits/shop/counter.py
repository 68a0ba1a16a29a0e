"""The reader runs the kite shop for a month, and then every order is priced."""

from functools import cached_property
from typing import NamedTuple

from ..._support.arguments import whole_number
from ..._support.words import count
from ...boards.pieces.dice import die
from ...chance import Seed, generator
from ...mdp.shop import Day, Terms, shop
from ...solvers.dp.horizon import finite_horizon
from ...solvers.dp.planning import Solution
from ...ui import Axis, Chart, Json, Number, Parts, Scene, Switch, figure, up_to
from ...ui.html import Html, Markup, aside, button, div, note, path, primary, span, svg, table, tag

SHELF = 12
MOST_DAYS = 60
WORST = 3  # mistakes that are listed


class Entry(NamedTuple):
    """One day in the shop's books."""

    stock: int
    order: int
    customers: int
    day: Day


def kite() -> Html:
    return svg(
        40, 50, None,
        path("M20 36q-6 4 0 7t0 6", "mdp-kite-tail"),
        path("M20 2 34 15 20 36 6 15Z", "mdp-kite-sail"),
        path("M20 2V15H34ZM20 15V36L6 15Z", "mdp-kite-panel"),
    )  # fmt: skip


class ShopBoard(Scene):
    """Run `worlds.shop()` for so many `days`. Click a peg to order kites up to it.

    >>> board = ShopBoard(seed=1)
    >>> _ = board.click("peg:7"), board.click("open")
    >>> board.news.startswith("The van brings 7 kites, for 43.")
    True
    """

    title, keepsake_name = "The kite shop", "the last month"

    def __init__(self, days: int = 20, seed: Seed = None) -> None:
        self.days, self.rng = whole_number("days", days, 1, MOST_DAYS), generator(seed, "shop")
        self.terms, self.coach = Terms(), False
        self.restart()

    def restart(self) -> None:
        self.books: list[Entry] = []
        self.order = 0
        self.__dict__.pop("plan", None)
        self.news = "The pegs are bare. Click one to order kites up to it, and then open."

    @cached_property
    def plan(self) -> Solution:
        return finite_horizon(shop(SHELF, **vars(self.terms)), self.days)

    @property
    def stock(self) -> int:
        return self.books[-1].day.left if self.books else 0

    @property
    def over(self) -> bool:
        return len(self.books) == self.days

    def rules(self) -> str:
        t = self.terms
        return (
            f"A kite costs {t.cost} and sells for {t.price}. The van charges {t.fee} a trip, and "
            f"each kite kept overnight costs {t.storage}. A die says how many customers come."
        )

    def stage(self) -> Markup:
        n, face = len(self.books), self.books[-1].customers if self.books else None
        label = face and count(face, "customer")
        thrown = die(face, face and "is-rolled", label or None, data_key=f"die{n}")
        today = "Closed" if self.over else f"Day {n + 1} of {self.days}"
        till = tag("span", "Profit ", tag("b", figure(profit(self.books))))
        pegs = div("mdp-shop-pegs", map(self._peg, range(1, SHELF + 1)))
        counter = div("mdp-shop-counter", tag("b", today), thrown, till)
        return div("mdp-shop", div("mdp-shop-awning"), pegs, counter)

    def _peg(self, n: int) -> Html:
        hung = n <= self.stock
        sold = self.books and self.stock < n <= self.stock + self.books[-1].day.sold
        ordered = not hung and n <= self.stock + self.order
        kind = "is-hung" if hung else "is-ordered" if ordered else "is-bare"
        words = "new" if ordered else "sold" if sold else ""
        label = f"Kite {n}, in stock" if hung else f"Order {n - self.stock}, to have {n}"
        if self.coach and not (hung or self.over):
            words = self._price(n - self.stock)
            label += f": {words}"
        return button(
            [kite(), span("mdp-shop-ticket", words)],
            None if hung or self.over else f"peg:{n}",
            ["mdp-shop-peg", kind],
            aria_label=label,
            aria_pressed=ordered,
            data_means=len(self.books),
            data_key=f"peg{n}",
        )

    def actions(self) -> Parts:
        bill = self.terms.fee + self.terms.cost * self.order
        caption = f"Buy {self.order} for {bill}, and open" if self.order else "Open with no order"
        action = None if self.over else "open"
        yield primary(caption, action, data_means=len(self.books), data_key="open")
        yield self.restart_button("New month")

    def settings(self) -> Parts:
        yield Switch("coach", "Coach")
        yield Number("days", "Days", 1, MOST_DAYS)
        yield Number("fee", "The van's fee", 0, 60, of="terms")
        yield Number("storage", "A night's storage", 0, 10, of="terms")

    def panels(self) -> Parts:
        if self.over:
            yield from self._review()
        elif self.coach:
            key = "Each ticket shows what ordering up to that peg loses, on average."
            yield note(f"{key} With no order: {self._price(0)}.")

    def _price(self, order: int) -> str:
        loss = self.loss(len(self.books), self.stock, order)
        return figure(-loss, 1 if loss >= 0.1 else 2) if loss else "best"

    def loss(self, today: int, stock: int, order: int) -> float:
        """What an order gives away, if every later one is the best."""
        now = self.days - today, stock
        return 0 if order in self.plan.policy[now] else self.plan.V[now] - self.plan.Q[now][order]

    def losses(self) -> list[float]:
        return [self.loss(n, entry.stock, entry.order) for n, entry in enumerate(self.books)]

    def coach_books(self) -> list[Entry]:
        """The best policy's month, with the reader's customers."""
        books, stock = [], 0
        for n, entry in enumerate(self.books):
            order = self.plan.policy[self.days - n, stock][0]
            books.append(self._entry(stock, order, entry.customers))
            stock = books[-1].day.left
        return books

    def _review(self) -> Parts:
        par, losses = self.plan.V[self.days, 0], self.losses()
        luck = profit(self.books) - par + sum(losses)
        yield note(
            f"Best play averages {figure(par, 1)}. Your choices cost {figure(sum(losses), 1)}, "
            f"and luck added {figure(luck, 1, sign=True)}."
        )
        worst = sorted((n for n in range(self.days) if losses[n]), key=lambda n: -losses[n])
        rows = [
            (n + 1, e.stock, e.order, self.plan.policy[self.days - n, e.stock][0], figure(x, 2))
            for n, e, x in ((n, self.books[n], losses[n]) for n in worst[:WORST])
        ]
        head = "Day", "Stock", "Order", "Best", "Cost"
        yield table("Your dearest orders", head, rows) if rows else aside("Every order was best.")
        curves = {
            who: [(n, profit(books[:n])) for n in range(self.days + 1)]
            for who, books in {"you": self.books, "the coach": self.coach_books()}.items()
        }
        yield Chart(self._verdict(), up_to("day", self.days), Axis("profit so far"), curves).html()

    def _verdict(self) -> str:
        mine, best = (figure(profit(books)) for books in (self.books, self.coach_books()))
        return f"You made {mine}. With the same customers, the coach made {best}."

    def _entry(self, stock: int, order: int, customers: int) -> Entry:
        return Entry(stock, order, customers, self.terms.day(stock, order, customers))

    def on_peg(self, peg: str) -> None:
        wanted = int(peg) - self.stock
        self.order = 0 if wanted == self.order else wanted
        pending = f"That would bring you up to {peg}. Click the peg again to cancel."
        self.news = pending if self.order else "The order is cancelled."

    def on_open(self) -> None:
        self._trade(self.order, self.rng.randint(1, 6))

    def _trade(self, order: int, customers: int) -> None:
        self.books.append(self._entry(self.stock, order, customers))
        self.order, day = 0, self.books[-1].day
        bill = self.terms.fee + self.terms.cost * order
        van = f"The van brings {count(order, 'kite')}, for {bill}. " if order else ""
        came = f"You have {count(customers, 'customer')}"
        self.news = (
            f"{van}{came}, and sell {day.sold}. The day makes {figure(day.profit, sign=True)}."
        )
        if self.over:
            self.news = f"On the last day you sell {day.sold}. {self._verdict()}"

    def keepsake(self) -> Json:
        return [[entry.order, entry.customers] for entry in self.books] or None

    def resume(self, keepsake: Json) -> None:
        for order, customers in keepsake[: self.days]:
            order = whole_number("order", order, 0, SHELF - self.stock)
            self._trade(order, whole_number("customers", customers, 1, 6))


def profit(books: list[Entry]) -> int:
    return sum(entry.day.profit for entry in books)
