"""The reader takes or refuses a summer's job offers."""

from statistics import fmean

from ..._support.arguments import whole_number
from ..._support.words import count
from ...chance import Seed, generator
from ...mdp.job_search import BENEFIT, WAGES, job_search
from ...solvers.dp.horizon import finite_horizon
from ...ui import Parts, Scene, Switch, figure, tally_strip
from ...ui.html import Markup, button, div, note, span, table, tag

FIRST_OFFER = 70  # The first scene may not depend on chance.


class JobBoard(Scene):
    """Look for work in `worlds.job_search()`, for a summer of so many `weeks`.

    >>> board = JobBoard()
    >>> _ = board.click("answer:take")
    >>> board.news
    'You work 12 weeks at 70. The summer brings in 840.'
    """

    title = "A summer job"
    instructions = (
        f"Each week brings one offer: {WAGES[0]}, {WAGES[1]}, and so on up to {WAGES[-1]}, all "
        f"equally likely. Take it for the rest of the summer, or live on {BENEFIT} this week."
    )

    def __init__(self, weeks: int = 12, seed: Seed = None) -> None:
        self.weeks, self.rng = whole_number("weeks", weeks, 1, 26), generator(seed, "offers")
        self.plan, self.coach = finite_horizon(job_search(), self.weeks), False
        self.summers: list[tuple[int, float]] = []  # the pay, and the cost of the mistakes
        self._begin(FIRST_OFFER)

    def restart(self) -> None:
        self._begin(self.rng.choice(WAGES))

    def _begin(self, offer: int) -> None:
        self.offer = offer
        self.answers: list[tuple[int, str]] = []
        self.pay: list[int] = []
        self.news = f"The first offer is {offer} a week."

    @property
    def over(self) -> bool:
        return len(self.pay) == self.weeks

    @property
    def taken(self) -> bool:
        return any(answer == "take" for _, answer in self.answers)

    def stage(self) -> Markup:
        left = self.weeks - len(self.answers) + self.over
        heading = "Your job" if self.taken else "Refused" if self.over else "Help wanted"
        lasting = "The summer is over" if self.over else f"for {count(left, 'week')}"
        wage = tag("p", tag("b", self.offer), " a week")
        letter = div("mdp-job-letter", tag("small", heading), wage, tag("small", lasting))
        refusals = len(self.answers) - self.taken
        paid = [
            span("is-idle" if n < refusals else "is-working", pay) for n, pay in enumerate(self.pay)
        ]
        told = f"{count(len(self.pay), 'week')} gone, and {sum(self.pay)} earned"
        return letter, tally_strip("mdp-job-weeks", paid, self.weeks, told)

    def actions(self) -> Parts:
        now = f"{len(self.summers)} {len(self.answers)} {self.offer}"
        for a, caption in {"take": "Take it", "refuse": "Refuse"}.items():
            action = None if self.over else f"answer:{a}"
            yield button(caption, action, data_means=now, data_key=a, data_focus=True)
        yield self.restart_button("New summer")

    def settings(self) -> Parts:
        yield Switch("coach", "Coach")

    def panels(self) -> Parts:
        if self.over:
            rows = [
                (n + 1, offer, answer, figure(loss, 1) if loss else "best")
                for n, ((offer, answer), loss) in enumerate(zip(self.answers, self.losses()))
            ]
            yield table("Your answers, priced", ["Week", "Offer", "Answer", "Cost"], rows)
        elif self.coach:
            Q = self.plan.Q[self.weeks - len(self.answers), ("offer", self.offer)]
            take, refuse = figure(Q["take"]), figure(Q["refuse"], 1)
            yield note(f"From here, taking it brings {take}, and refusing {refuse} on average.")
        if self.summers:
            pay, loss = (figure(fmean(column), 1) for column in zip(*self.summers))
            played = count(len(self.summers), "summer")
            yield note(f"Over {played}, you average {pay}, and your mistakes cost {loss}.")

    def losses(self) -> list[float]:
        V, Q = self.plan.V, self.plan.Q
        met = (((self.weeks - n, ("offer", w)), a) for n, (w, a) in enumerate(self.answers))
        return [0 if a in self.plan.policy[now] else V[now] - Q[now][a] for now, a in met]

    def on_answer(self, answer: str) -> None:
        left = self.weeks - len(self.answers)
        self.answers.append((self.offer, answer))
        self.pay += [self.offer] * left if answer == "take" else [BENEFIT]
        if not self.over:
            refused, self.offer = self.offer, self.rng.choice(WAGES)
            self.news = f"You refuse {refused}. Week {len(self.pay) + 1} brings {self.offer}."
            return
        work = f"You work {count(left, 'week')} at {self.offer}" if self.taken else "You never work"
        self.news = f"{work}. The summer brings in {figure(sum(self.pay))}."
        self.summers.append((sum(self.pay), sum(self.losses())))
