"""The pearl dive: a board to play it on."""

from statistics import fmean

from ..._support.words import capital, count
from ...boards.pieces.dice import die, small_dice
from ...chance import Seed, generator
from ...mdp.pearl_dive import CARDS, Landing
from ...ui import Parts, Scene, figure
from ...ui.html import Html, Markup, div, lettering, note, path, primary, svg, tag

SPOTS = {"boat": (196, 25), "reef": (92, 66), "wreck": (262, 100)}
PORTHOLES = (254, 128), (269, 130), (284, 132)


def seascape(place: str) -> Html:
    def sea(d: str, part: str) -> Html:
        return path(d, f"mdp-sea-{part}")

    x, y = SPOTS[place]
    diver = tag(
        "g", sea("M-3 0-13 2-20-2M-13 2-19 7M3 1 8 7 13 7", "limbs"), sea("M-6 1 4-1", "body"),
        tag("circle", cx=10, cy=-3, r=4, cls="mdp-sea-head"), sea("M-5-4 2-5.5", "tank"),
        cls="mdp-sea-diver", style=f"transform:translate({x}px,{y}px)",
    )  # fmt: skip
    names = ("reef", 58, 128), ("wreck", 208, 153), ("boat", 134, 22)
    return svg(
        340, 160, f"The diver is {'in' if place == 'boat' else 'at'} the {place}.",
        sea("M0 36" + "q8.5-5 17 0t17 0" * 10 + "V160H0Z", "water"),
        sea("M0 100H340V160H0Z", "deep"),
        sea("M0 92Q30 84 62 92T124 98Q146 104 156 124T200 139Q280 136 340 142V160H0Z", "sand"),
        sea("M26 89V70M26 80 17 72V65M26 77 35 69V62M122 97V84M122 91 129 85", "coral"),
        sea("M48 89q-5-7 0-13t0-13M322 140q-5-7 0-13t0-13M178 138q-4-6 0-11t0-9", "weed"),
        sea("M72 93a8 6 0 0 1 16 2ZM96 97a6 5 0 0 1 12 1Z", "shell"),
        sea("M232 117 310 128 300 142 246 139Z", "hull"),
        sea("M290 125 298 84M283 94 311 100", "mast"),
        (tag("circle", cx=x, cy=y, r=2.4, cls="mdp-sea-port") for x, y in PORTHOLES),
        diver, sea("M158 28H236L224 42H170Z", "hull"),
        (lettering(name, x, y, "middle") for name, x, y in names),
        cls="mdp-sea",
    )  # fmt: skip


class DiveBoard(Scene):
    """Play the dive. Each action's card shows what each face of the die would do.

    >>> board = DiveBoard(seed=1)
    >>> _ = board.click("act:gather")
    >>> board.news.startswith("You roll a")
    True
    """

    title = "The pearl dive"
    place: str
    face: int | None
    instructions = "Choose, and the die does the rest. The boat ends the trip."

    def __init__(self, seed: Seed = None) -> None:
        self.rng = generator(seed, "dive")
        self.hauls: list[int] = []
        self.rolls = 0
        self.restart()

    @property
    def over(self) -> bool:
        return not CARDS[self.place]

    def stage(self) -> Markup:
        cards = [self._offer(a, fates) for a, fates in CARDS[self.place].items()]
        sums = " ".join(figure(r, sign=True) if r else "+0" for r in self.rewards[-12:])
        thrown = die(self.face, self.face and "is-rolled", data_key=f"die{self.rolls}")
        pearls = tag("p", tag("b", figure(sum(self.rewards))), " pearls")
        haul = div("mdp-haul", thrown, pearls, tag("small", sums))
        again = div("mdp-dive-again", primary("Dive again", "reset"))
        return seascape(self.place), haul, div("mdp-dive-cards", cards or again)

    def panels(self) -> Parts:
        trips, mean = count(len(self.hauls), "trip"), figure(fmean(self.hauls or [0]), 1)
        yield note(f"{trips}, with {mean} pearls on average." if self.hauls else "No trips yet.")

    def _offer(self, action: str, fates: tuple[Landing, ...]) -> Html:
        def line(fate: Landing) -> Html:
            pearls = tag("b", figure(fate.pearls, sign=True))
            return tag("div", small_dice(fate.faces), pearls, tag("span", fate.place))

        return div("mdp-fates", primary(capital(action), f"act:{action}"), map(line, fates))

    def on_act(self, action: str) -> None:
        self.face, self.rolls = self.rng.randint(1, 6), self.rolls + 1
        fate = next(fate for fate in CARDS[self.place][action] if self.face in fate.faces)
        self.place = fate.place
        self.rewards.append(fate.pearls)
        total = figure(sum(self.rewards))
        ending = f"The trip ends with {total}." if self.over else f"You have {total} so far."
        self.news = f"You roll a {self.face}. {fate.story} {ending}"
        if self.over:
            self.hauls.append(sum(self.rewards))

    def restart(self) -> None:
        self.place, self.news = "reef", "You are at the reef. Gather here, or dive to the wreck?"
        self.face = None
        self.rewards: list[int] = []
