"""The controller under every board: a click goes in, and the next scene comes out as HTML."""

import re
from collections.abc import Callable
from html import unescape
from importlib.util import find_spec
from typing import Any, NamedTuple
from urllib.parse import quote

from .html import Html, div, tag
from .styles import styled

Json = Any

TICK = "tick"
CONTROL = re.compile(
    r'<(?:button|input) [^>]*?data-action="([^"]*)"(?:[^>]*? data-means="([^"]*)")?'
)


class Refused(ValueError):
    """Raised by a handler to turn down what the reader asked. The message is shown as news."""


class Offer(NamedTuple):
    """What a control `means`, and the frame `since` which it has been on offer to do just that."""

    means: str
    since: int


class Board:
    """Something to play with, in a notebook or on a page.

    Most boards extend `Scene`, which lays them out. A subclass gives `draw`, and a method
    `on_name` for each control that it draws. The method is passed the control's argument and then
    its value, if it has them, as text. A board that gives a `delay` has its `on_tick` called that
    many milliseconds after each scene.

    The first scene must not depend on chance: the page shows the one drawn when the book was
    built, and hands an early click on it to a board made afresh.
    """

    title = "Board"  # read out by a screen reader
    news = ""  # what has just happened; shown, and read out when it changes
    trouble = ""  # why the last click was refused
    remark = ""  # any other answer to the last click
    cause = ""  # the last click's action

    _frame = 0
    _offered: dict[str, Offer] | None = None
    _download: Html | None = None

    def draw(self) -> Html:
        """The scene. It includes `self.status()` exactly once."""
        raise NotImplementedError

    @property
    def over(self) -> bool:
        """Whether the game, or the puzzle, is finished."""
        return False

    @property
    def delay(self) -> int | None:
        """Milliseconds until the board moves by itself, or None if it is waiting for a click."""
        return None

    @property
    def hushed(self) -> bool:
        """Whether the news changes too fast to be read out."""
        return False

    def status(self, with_trouble: bool = True) -> Html:
        trouble = with_trouble and self.trouble
        return tag(
            "p",
            trouble or self.news,
            cls=["mdp-status", bool(trouble) and "mdp-trouble"],
            role="status",
            aria_live="off" if self.hushed else None,
            data_key="status",
        )

    def memory(self) -> Json:
        """What the page should store, so that `recall` can carry on after a reload."""
        return None

    def recall(self, memory: Json) -> None:
        raise NotImplementedError

    def link(self) -> dict[str, str]:
        """The settings, as the text that an address can carry and `adopt` can read."""
        return {}

    def adopt(self, link: dict[str, str]) -> None:
        """Take the settings in a link. Anything else in it is ignored."""

    def offer_download(self, name: str, text: str) -> None:
        """Have the browser save a file when the next scene arrives."""
        address = "data:application/octet-stream;charset=utf-8," + quote(text)
        self._download = tag("a", name, href=address, download=name, hidden=True, data_save=True)

    def scene(self) -> Html:
        """The whole board as HTML."""
        inside, delay, before = self.draw(), self.delay, self._offered or {}
        offers = {
            action: Offer(means, self._frame) for action, means in controls_in(inside).items()
        }
        standing = {
            a: old for a, old in before.items() if a in offers and offers[a].means == old.means
        }
        self._offered = (
            offers | standing | ({} if delay is None else {TICK: Offer("", self._frame)})
        )
        download, self._download = self._download, None
        named = {"role": "group", "aria_label": self.title, "tabindex": -1}
        state = {"data_frame": self._frame, "data_over": self.over, "data_tick": delay}
        return div("mdp-board", inside, download, **named, **state)

    def click(self, action: str, value: str | None = None, frame: int | None = None) -> Html:
        """Work a control that was seen in the given frame (by default the latest).

        A press acts on what the reader saw: it is ignored unless the control has been on offer,
        with the same meaning, in every scene since.
        """
        if self._offered is None:
            self.scene()
        offer = (self._offered or {}).get(action)
        if offer and (frame is None or offer.since <= frame <= self._frame):
            if action != TICK:
                self.cause, self.trouble, self.remark = action, "", ""
            self._attempt(self.handle, *action.split(":", 1), *([] if value is None else [value]))
        return self.scene()

    def handle(self, name: str, *arguments: str) -> None:
        getattr(self, f"on_{name}")(*arguments)

    def reopen(self, memory: Json) -> None:
        """Take up a stored `memory`. A press that was aimed at the first scene no longer counts."""
        self._replace_scene(self.recall, memory)

    def follow_link(self, link: dict[str, str]) -> None:
        self._replace_scene(self.adopt, link)

    def _replace_scene(self, change: Callable[[Any], None], argument: Any) -> None:
        self._offered = {}
        self._attempt(change, argument)
        self.scene()

    def _attempt(self, change: Callable[..., None], *arguments: Any) -> None:
        self._frame += 1
        try:
            change(*arguments)
        except Refused as refusal:
            self.trouble = str(refusal)

    def widget(self) -> Any:
        """The board as an ipywidget. Where there are no widgets, it is the board itself."""
        if not find_spec("anywidget"):
            return self
        from .widget import BoardWidget

        return BoardWidget(self)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        shown = self.widget()
        if shown is not self:
            return shown._repr_mimebundle_(**options)
        note = tag("p", "This is only a picture. To play, install mdp-games with its [lab] extra.")
        return {"text/html": styled(self.scene() + note)}

    def __repr__(self) -> str:
        return f"<{self.title}>"


def controls_in(markup: str) -> dict[str, str]:
    """The action of each live control, and what it means if the action alone does not say."""
    return {unescape(action): means for action, means in CONTROL.findall(markup)}
