"""A bead machine as the text of a saved file, and back again."""

from collections.abc import Callable
from typing import Any, TypeVar

from .. import storage
from ..arguments import brief, one_of, whole_number
from ..game import Action, Game, State, require_game

KIND, FORMAT_VERSION = "bead machine", 1
SETTINGS = "beads", "win", "draw", "loss", "memory", "symmetry"
MOST_SAVED_BEADS = 10**12

Machine = TypeVar("Machine")


def dumps(machine: Any) -> str:
    """The machine's settings and boxes, as JSON."""
    boxes = [
        {"label": storage.encode(name), "beads": storage.encode(tuple(box.items()))}
        for name, box in machine.boxes.items()
    ]
    past = {"game": type(machine.game).__name__, "games": machine.games}
    settings = {"beads": machine.beads, "memory": machine.memory, "symmetry": machine.symmetry}
    return storage.dumps(KIND, FORMAT_VERSION, past | settings | machine.rewards | {"boxes": boxes})


def loads(text: str | bytes, game: Game, make: Callable[..., Machine], name: str) -> Machine:
    """Make a machine with the saved settings, and fill it. `name` is what errors call the text."""
    require_game(game)
    played = storage.loads(text, KIND, FORMAT_VERSION, lambda data: data["game"], name)
    if played != type(game).__name__:
        raise ValueError(f"{name} is a machine for {brief(played)}, not {type(game).__name__}")

    def build(data: dict[str, Any]) -> Any:
        machine: Any = make(game, **{key: data[key] for key in SETTINGS})
        machine.games = whole_number("games", data["games"])
        _restock(machine.boxes, data["boxes"])
        return machine

    return storage.loads(text, KIND, FORMAT_VERSION, build, name)


def _restock(boxes: dict[State, dict[Action, int]], saved: list[dict[str, Any]]) -> None:
    """Take the counts from a file, which must have each box and each move exactly once."""
    missing = dict(boxes)
    for entry in saved:
        name, beads = storage.decode(entry["label"]), storage.decode(entry["beads"])
        if (box := missing.pop(name, None)) is None:
            raise ValueError(f"the box {brief(name)} is repeated, or is not in this game")
        if len(beads) != len(box) or len(dict(beads)) != len(box):
            raise ValueError(f"the box {brief(name)} should list the moves {list(box)}")
        for move, count in beads:
            move = one_of(f"a move in {brief(name)}", move, box)
            box[move] = whole_number(f"a count in {brief(name)}", count, 0, MOST_SAVED_BEADS)
    if missing:
        raise ValueError(f"there is no box for {brief(next(iter(missing)))}")
