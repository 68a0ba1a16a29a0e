"""The book's own face on the stock theme, and the removal of what that theme loads for nothing."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from mdp_games.ui.styles import PALETTE

from . import vendor
from .pages import edition
from .site import address

ICONS = vendor.ROOT / "book" / "_live" / "icons"
SHORT_TITLE = "Matchboxes"  # what fits under an icon on a home screen

# Thebe's script is declared twice, and throws. The page has no use for the others.
UNUSED = "thebe", "jupyter.widget-state", "togglebutton", "togglehint", "toggleopen"
DESIGN = "sphinx-design", "design-tabs"  # These load only where a page has a card, grid or tab.
# icons.css draws the dozen icons that the theme would take from FontAwesome.
FONT_AWESOME = re.compile(r"<(script|link)[^>]*fontawesome/[^>]*>(</script>)?")
NEVER_LOADED = [
    "_static/vendor/fontawesome",
    "_static/locales",
    "_static/*macros.html",
    "_static/*/*.map",
    "_static/*thebe*",
    "_static/togglebutton.*",
    "_static/searchtools.js",
    "_static/language_data.js",
]


def configure(app: Sphinx, config: Config) -> None:
    start = ["toggle-primary-sidebar.html", "mdp-whereabouts.html"]
    config.html_theme_options |= {"article_header_start": start}


def dress_page(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any) -> None:
    unused = UNUSED if re.search(r'class="[^"]*\bsd-', context.get("body", "")) else UNUSED + DESIGN

    def used(file: Any) -> bool:
        about = f"{file.filename} {file.attributes.get('type')} "
        about += file.attributes.get("body", "")[:200]
        return not any(name in about.lower() for name in unused)

    for kind in "script_files", "css_files":
        context[kind] = list(filter(used, context[kind]))
    context["mdp_font"] = address(context, app.config.mdp_addresses["font"])
    captions = (name for name, pages in edition(app).parts.items() if Path(page).name in pages)
    context["mdp_part"] = next(captions, None)


def finish(app: Sphinx, failure: Exception | None) -> None:
    if failure or app.builder.format != "html":
        return
    site = Path(app.outdir)
    for page in [*site.glob("*.html"), *site.glob("book/*.html")]:
        page.write_text(FONT_AWESOME.sub("", page.read_text("utf-8")), "utf-8")
    for path in [path for pattern in NEVER_LOADED for path in site.glob(pattern)]:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    shutil.copytree(ICONS, site / "_static" / "icons", dirs_exist_ok=True)
    (site / "manifest.json").write_text(json.dumps(_manifest(app), indent=1), "utf-8")


def _manifest(app: Sphinx) -> dict[str, Any]:
    """What a home screen needs. Every address is relative, so each book is an app of its own."""
    icons = [
        {"src": f"_static/icons/{side}.png", "sizes": f"{side}x{side}", "purpose": purpose}
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    return {
        "name": app.config.html_title,
        "short_name": SHORT_TITLE,
        "start_url": f"{app.config.root_doc}.html",
        "scope": "./",
        "display": "standalone",
        "background_color": PALETTE["felt"],
        "theme_color": PALETTE["felt"],
        "icons": [icon | {"type": "image/png"} for icon in icons],
    }
