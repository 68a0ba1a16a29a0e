"""Add the library's public names to the record that the tests hold it to.

python -m tools.public_names
"""

import inspect
import json
import re
from importlib import import_module
from pathlib import Path
from typing import Any

from mdp_games.chapters import notebooks
from mdp_games.exercises import source

ROOT = Path(__file__).resolve().parent.parent
TEMPLATES = ROOT / "mdp_games" / "course" / "assignments"
RECORD = ROOT / "tests" / "data" / "public_names.json"
IMPORT = re.compile(r"from (mdp_games\.[\w.]+) import (\([^)]*\)|[\w, ]+)")
PARTS = [
    "games",
    "players",
    "solvers",
    "fast",
    "checks",
    "boards",
    "exhibits",
    "plots",
    "experiments",
]
PACKAGES = ["mdp_games", *(f"mdp_games.{part}" for part in [*PARTS, "adapters", "coupml"])]


def parameters(value: Any) -> list[str] | None:
    """A signature without its annotations, such as ["game", "seed=None", "*", "limit=10"]."""
    try:
        listed = list(inspect.signature(value).parameters.values())
    except (TypeError, ValueError):
        return None
    words = []
    for p in listed:
        if p.kind is p.KEYWORD_ONLY and not any(word.startswith("*") for word in words):
            words.append("*")
        stars = {p.VAR_POSITIONAL: "*", p.VAR_KEYWORD: "**"}.get(p.kind, "")
        default = getattr(p.default, "__name__", None) or repr(p.default)
        words.append(stars + p.name + ("" if p.default is p.empty else f"={default}"))
    return words


def public_names() -> dict[str, list[str] | None]:
    """Each public name, and each documented method of a public class that is not a board."""
    found = {}
    # Users' copies of chapters and assignments must go on running, whatever they import.
    texts = [source(c) for path in notebooks() for c in json.loads(path.read_bytes())["cells"]]
    texts += [path.read_text("utf-8") for path in TEMPLATES.glob("*.jinja")]
    for path, names in IMPORT.findall("\n".join(texts)):
        for name in re.findall(r"(\w+)(?: as \w+)?", names):
            found[f"{path}.{name}"] = parameters(getattr(import_module(path), name))
    for package in PACKAGES:
        module = import_module(package)
        for name in module.__all__:
            value = getattr(module, name)
            found[f"{package}.{name}"] = parameters(value)
            if inspect.isclass(value) and package not in ("mdp_games.boards", "mdp_games.exhibits"):
                for part, member in vars(value).items():
                    member = getattr(member, "__func__", member)
                    defined = inspect.isfunction(member) or isinstance(member, property)
                    if defined and member.__doc__ and not part.startswith("_"):
                        found[f"{package}.{name}.{part}"] = parameters(member)
    return found


def main() -> None:
    old = json.loads(RECORD.read_text("utf-8")) if RECORD.exists() else {}
    now = public_names()
    if broken := breaks(old, now):
        raise SystemExit("\n".join(broken))
    lines = (f" {json.dumps(name)}: {json.dumps(now[name])}" for name in sorted(now))
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def breaks(old: dict[str, Any], now: dict[str, Any]) -> list[str]:
    """The changes that could break a program. Adding an optional argument is not one."""

    def split(words: list[str]) -> tuple[list[str], set[str]]:
        star = next((i for i, word in enumerate(words) if word.startswith("*")), len(words))
        return words[:star], set(words[star:])

    faults = []
    for name, before in old.items():
        if name not in now:
            faults.append(f"{name} is gone")
        elif before is not None:
            (placed, named), (now_placed, now_named) = split(before), split(now[name] or [])
            added = [*now_placed[len(placed) :], *(now_named - named)]
            optional = all("=" in word or word.startswith("*") for word in added)
            if now_placed[: len(placed)] != placed or not named <= now_named or not optional:
                faults.append(f"{name} took {before}, and now takes {now[name]}")
    return faults


if __name__ == "__main__":
    main()
