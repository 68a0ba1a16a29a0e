"""Each chapter's slides, cut from its own page so that they cannot drift from it."""

import json
from functools import partial
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from sphinx.application import Sphinx

from mdp_games._support import storage

from .. import site
from ..cells import script_json
from ..pages import edition
from . import cutting, notes


def write(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    book, name = edition(app), Path(page).name
    if not tree or name not in book.chapters or name not in book.notebooks:
        return
    context["mdp_slides"] = f"../slides/{name}.html"
    body: Any = BeautifulSoup(context["body"], "html.parser")
    chapter = json.loads(body.find(id="mdp-chapter").string)
    for link in body.select("a[href]"):
        if "://" not in (address := link["href"]):
            link["href"] = f"../book/{name + '.html' if address[0] == '#' else ''}{address}"
    slides = cutting.cut(body.section, book.notebook(name)["cells"])
    # Python is told only of the cells above the exercises.
    last = max(slide.cell for slide in slides)
    cells = [cell for cell in chapter["cells"] if cell["index"] <= last]
    page_of_slides = app.builder.templates.render(
        "mdp-slides.html",
        {
            **context,
            "name": name,
            "slides": list(zip(slides, notes.for_each(slides), strict=True)),
            "data": script_json("mdp-chapter", {"page": name, "cells": cells}),
            "address": partial(site.address, context),  # slides/ is as deep as book/
            "places": app.config.mdp_addresses,
            "mathjax": app.config.mathjax_path,
        },
    )
    target = Path(app.outdir) / "slides" / f"{name}.html"
    target.parent.mkdir(exist_ok=True)
    storage.write(target, page_of_slides)
