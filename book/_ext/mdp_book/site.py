"""The files that make pages live, and the lines that link each page to them."""

import hashlib
import io
import json
import os
import shutil
import zipfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

import mdp_games
from mdp_games._support.tables import FOLDER_SETTING
from mdp_games.ui.styles import stylesheet

from . import bytecode, running, vendor
from .cells import script_json

LIBRARY = Path(mdp_games.__file__).parent
LIVE = vendor.ROOT / "book" / "_live"
NOT_FOR_THE_PAGE = ("course", "notebooks", "__pycache__")


@cache
def library_files() -> dict[str, bytes]:
    files = {
        path.relative_to(LIBRARY.parent).as_posix(): path.read_bytes()
        for path in sorted(LIBRARY.rglob("*"))
        if path.suffix in (".py", ".pyi", ".css")
        and not set(path.relative_to(LIBRARY).parts) & set(NOT_FOR_THE_PAGE)
    }
    return files | {path.name: path.read_bytes() for path in sorted(LIVE.glob("*.py"))}


@cache
def page_files() -> dict[str, bytes]:
    files = {path.name: path.read_bytes() for path in sorted(LIVE.glob("*.js"))}
    # One sheet, in order of name, so that theme.css has the last word.
    styles = "\n".join([stylesheet(), *(s.read_text("utf-8") for s in sorted(LIVE.glob("*.css")))])
    board = (LIBRARY / "ui" / "board.js").read_bytes()
    slides = {path.name: path.read_bytes() for path in sorted(LIVE.glob("slides/*"))}
    return files | slides | {"board.js": board, "page.css": styles.encode()}


def digest(files: Mapping[str, bytes]) -> str:
    return hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:12]


def configure(app: Sphinx, config: Config) -> None:
    """Settle where everything will be, relative to _static/ or on the CDN.

    The book's own files go in a folder named for their contents, so that a republished page
    can never meet an old library in a cache.
    """
    local = vendor.install()
    base = "vendor/" if local else vendor.CDN
    wheel = vendor.numpy_wheel() if local else None
    config.mdp_library_digest = digest(library_files())
    config.mdp_addresses = {
        "local": local,
        "live": f"live-{digest(library_files() | page_files())}/",
        "pyodide": base + vendor.folder("pyodide"),
        "reveal": base + vendor.folder("reveal.js") + "dist/",
        "font": base + vendor.folder(vendor.FONT) + vendor.PARTS[vendor.FONT][0],
        "numpy": wheel and base + wheel.name,
        "imports": {name: base + vendor.folder(name) + f for name, f in vendor.IMPORTED.items()},
    }
    # Sphinx takes "/" and the arrows for itself, wherever it does not recognise a text box.
    config.html_theme_options |= {"enable_search_shortcuts": False, "navigation_with_keys": False}
    config.mathjax_path = base + vendor.folder("mathjax") + "es5/tex-mml-chtml.js"


def _tables(app: Sphinx) -> Path:
    return running.kept(app) / "tables"


def prepare(app: Sphinx) -> None:
    """Tell the chapters, which are about to run, where to leave tables for the page."""
    for old in set(Path(app.doctreedir).glob("made-*")) - {running.kept(app)}:
        shutil.rmtree(old)
    _tables(app).mkdir(parents=True, exist_ok=True)
    os.environ[FOLDER_SETTING] = str(_tables(app))
    if app.builder.format == "html":
        app.add_css_file(app.config.mdp_addresses["live"] + "page.css", priority=900)


def address(context: dict[str, Any], path: str) -> str:
    """One of `mdp_addresses`, as a page must write it. An import map insists on the "./"."""
    return path if "://" in path else "./" + context["pathto"](f"_static/{path}", 1)


def add_to_page(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    places = app.config.mdp_addresses
    imports = {name: address(context, path) for name, path in places["imports"].items()}
    runtime = {
        name: places[name] and address(context, places[name]) for name in ("pyodide", "numpy")
    }
    runtime |= {"live": address(context, places["live"]), "unzip": imports["fflate"]}
    runtime["boards"] = 'class="mdp-board' in context.get("body", "")
    context["metatags"] = context.get("metatags", "") + (
        f'\n<script type="importmap">{json.dumps({"imports": imports})}</script>'
        f"\n{script_json('mdp-runtime', runtime)}"
        f"\n<script>{page_files()['boot.js'].decode()}</script>"
    )


def copy_files(app: Sphinx, failure: Exception | None) -> None:
    if failure or app.builder.format != "html":
        return
    static, places = Path(app.outdir) / "_static", app.config.mdp_addresses
    for old in static.glob("live-*"):
        shutil.rmtree(old)
    live = static / places["live"]
    shutil.copytree(_tables(app), live / "tables")
    tables = json.dumps(sorted(table.name for table in _tables(app).iterdir())).encode()
    for name, content in (page_files() | {"tables.json": tables}).items():
        (live / name).write_bytes(content)
    if places["local"]:
        vendor.copy(static / "vendor", vendor.numpy_wheel() if places["numpy"] else None)
        shutil.copy(_compiled(app) / "library.zip", live)
        shutil.copy(_compiled(app) / "python_stdlib.zip", static / places["pyodide"])
    else:
        (live / "library.zip").write_bytes(_zipped(library_files()))
    (Path(app.outdir) / ".nojekyll").touch()  # Or GitHub Pages would hide _static.


def _compiled(app: Sphinx) -> Path:
    folder = running.kept(app) / "compiled"
    if not (folder / "python_stdlib.zip").exists():
        folder.mkdir(exist_ok=True)
        (folder / "library.zip").write_bytes(_zipped(library_files()))
        bytecode.compile_in(folder, vendor.MODULES / "pyodide")
    return folder


def _zipped(files: Mapping[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, content in files.items():
            zipped.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()
