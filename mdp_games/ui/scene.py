"""The one layout of every board: the picture, the news, the next move, and then the rest."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from itertools import groupby
from typing import Any

from .._support.words import series
from .board import Board, Json, Refused, controls_in
from .html import Html, Markup, button, div, join, note, primary, row, tag
from .settings import Setting, Switch

Parts = Iterable[Any]  # pieces of markup, among which None and False are left out


class Scene(Board):
    """A board that draws only its `stage`, and declares the rest.

    A handler tells what has happened in `news`, beneath the stage. What it says in `remark`, or
    raises as Refused, appears beside the setting or panel that was used.
    """

    instructions = ""  # the rules, where they never change
    keepsake_name = "the last game"
    unfolded = False  # whether the settings start open

    _round = 0  # The stage does not shrink until this changes, so what is under it holds still.
    _shelved: Json = None
    _answered = False  # whether the message has found its place in this scene

    def __init__(self) -> None:
        self.restart()

    # What a board gives.

    def rules(self) -> str:
        """A sentence above the stage."""
        return self.instructions

    def stage(self) -> Markup:
        """The picture."""
        raise NotImplementedError

    def actions(self) -> Parts:
        """The buttons under the news. Keep them in one order, disabled while they do not apply."""
        return ()

    def panels(self) -> Parts:
        """What goes below the buttons, such as a chart or a table."""
        return ()

    def settings(self) -> Parts:
        """Each Setting, and any markup that is to be folded away with them."""
        return ()

    def restart(self) -> None:
        """Go back to the beginning, and say so in `news`."""

    def keepsake(self) -> Json:
        """What it would be a pity to lose, if anything. It survives a restart and a reload."""
        return None

    def resume(self, keepsake: Json) -> None:
        """Carry on from a keepsake. The board has just been restarted."""
        raise NotImplementedError

    # The layout.

    def draw(self) -> Html:
        self._answered = False
        front, folded = self._placed("front"), self._placed("folded")
        switches = [item for item in front if isinstance(item, Switch)]
        stage = div("mdp-stage", self.stage(), data_key="stage", data_round=self._round)
        shelved = self._shelved and button(f"Bring back {self.keepsake_name}", "bring_back")
        inside = tag("summary", "Settings"), self._fields(folded)
        fold = tag("details", inside, cls="mdp-fold", open=self.unfolded, data_key="fold")
        below = [
            _part("actions", self.actions()),
            _part("switches", map(self.control, switches), shelved),
            self._fields([item for item in front if item not in switches]),
            _part("panels", (self.with_message(join(panel)) for panel in self.panels())),
            bool(folded) and fold,
        ]
        rules = self.rules() and tag("p", self.rules(), cls="mdp-rules")
        return join(rules, stage, self.status(with_trouble=not self._answered), below)

    def control(self, setting: Setting | str) -> Html:
        """A setting's control, given the setting or its name."""
        setting = self._declared()[setting] if isinstance(setting, str) else setting
        return self.with_message(setting.draw(self._value(setting)))

    def restart_button(self, caption: str, action: str = "reset") -> Html:
        """It becomes the likely next press only when play is over."""
        return (primary if self.over else button)(caption, action, data_key=action)

    def _placed(self, place: str) -> list[Setting | Html]:
        return [item for item in self.settings() if item and _place_of(item) == place]

    def _fields(self, items: list[Setting | Html]) -> Html | None:
        def drawn(item: Setting | Html) -> Html:
            return self.control(item) if isinstance(item, Setting) else self.with_message(item)

        groups = [
            join(caption and note(caption), row(map(drawn, members)))
            for caption, members in groupby(items, lambda item: getattr(item, "group", ""))
        ]
        return _part("settings", groups)

    def with_message(self, markup: Html) -> Html:
        """Some markup, and after it the answer to the last press, if that was made in it."""
        message = self.trouble or self.remark
        if not message or self._answered or self.cause not in controls_in(markup):
            return markup
        self._answered = True
        kind = ["mdp-remark", bool(self.trouble) and "mdp-trouble"]
        return join(markup, tag("p", message, cls=kind, role="alert", data_key="remark"))

    # Settings.

    def handle(self, name: str, *arguments: str) -> None:
        if (setting := self._declared().get(name)) is None:
            return super().handle(name, *arguments)
        self._change(setting, setting.read(*arguments) if arguments else not self._value(setting))

    def _declared(self) -> dict[str, Setting]:
        return {item.name: item for item in self.settings() if isinstance(item, Setting)}

    def _value(self, setting: Setting) -> Any:
        if setting.value is not None:
            return setting.value
        return getattr(getattr(self, setting.of) if setting.of else self, setting.name)

    def _change(self, setting: Setting, value: Any) -> None:
        if value == self._value(setting):
            return
        with self.shelving() if setting.restarts else nullcontext():
            if setting.apply:
                setting.apply(value)
            elif setting.of:
                changed = replace(getattr(self, setting.of), **{setting.name: value})
                setattr(self, setting.of, changed)
            else:
                setattr(self, setting.name, value)
            self._round += 1
            if setting.restarts:
                self.restart()

    def link(self) -> dict[str, str]:
        return {name: s.spell(self._value(s)) for name, s in self._declared().items()}

    def adopt(self, link: dict[str, str]) -> None:
        """One setting may offer another, or widen its range, so what is left gets another turn."""
        for _ in range(len(link)):
            before, refused = self.link(), []
            for name, text in link.items():
                if (setting := self._declared().get(name)) and text != self.link()[name]:
                    try:
                        self._change(setting, setting.read(text))
                    except (Refused, KeyError):
                        refused.append(f"“{setting.label}”")
            if self.link() == before:
                break
        if link and refused:
            raise Refused(f"This board cannot take the link's {series(refused)}.")

    # Nothing is lost in one press.

    @contextmanager
    def shelving(self) -> Iterator[None]:
        """If what is done meanwhile costs the reader their keepsake, offer to bring it back."""
        kept = self._snapshot()
        yield
        self._round += 1
        if kept and kept["keepsake"] != self.keepsake():
            self._shelved = kept

    def on_reset(self) -> None:
        with self.shelving():
            self.restart()

    def on_bring_back(self) -> None:
        shelved, self._shelved = self._shelved, self._snapshot()
        self._go_back_to(shelved)

    def memory(self) -> Json:
        now = self._snapshot()
        return {"now": now, "shelved": self._shelved} if now or self._shelved else None

    def recall(self, memory: Json) -> None:
        self._shelved = memory["shelved"]
        if memory["now"]:
            self._go_back_to(memory["now"])

    def _snapshot(self) -> Json:
        if (keepsake := self.keepsake()) is None:
            return None
        declared = self._declared().values()
        settings = {s.name: s.spell(self._value(s)) for s in declared if s.restarts}
        return {"settings": settings, "keepsake": keepsake}

    def _go_back_to(self, snapshot: Json) -> None:
        shelved = self._shelved
        try:
            for name, text in snapshot["settings"].items():
                setting = self._declared()[name]
                self._change(setting, setting.read(text))
            self.restart()
            self.resume(snapshot["keepsake"])
        except (ValueError, LookupError, TypeError):  # The book, or its library, has changed.
            self.restart()
            raise Refused("What was kept no longer fits this board, so it starts afresh.") from None
        finally:
            self._shelved = shelved


def _place_of(item: Setting | Html) -> str:
    return item.place if isinstance(item, Setting) else "folded"


def _part(name: str, *children: Markup) -> Html | None:
    inside = join(*children)
    return div(f"mdp-{name}", inside, data_key=name) if inside else None
