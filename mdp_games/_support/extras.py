"""The optional parts of the package, and what to say when one is missing."""

from importlib.util import find_spec

from . import tables

use_twins = True  # The page turns this off to try a reader's copy of a readable algorithm.


class MissingExtra(ModuleNotFoundError):
    """An optional dependency is not installed. The message says how to get it."""


def require(extra: str, *modules: str) -> None:
    """Refuse to go on without the modules, and name the extra that brings them."""
    for module in modules:
        if not find_spec(module):
            raise MissingExtra(
                f"this needs {module}, which comes with the [{extra}] extra. In a checkout, run "
                f'pip install ".[{extra}]"; or, with the address of the wheel or the repository, '
                f'pip install "mdp-games[{extra}] @ ADDRESS"',
                name=module,
            )


def can_have_numpy() -> bool:
    """It is installed; or this is the published page, which fetches it when an import fails."""
    return bool(tables.fetch or find_spec("numpy"))


def page_will_fetch(error: BaseException) -> bool:
    """Whether the page will answer this error by fetching numpy, and then asking again."""
    return bool(tables.fetch) and isinstance(error, ModuleNotFoundError) and error.name == "numpy"
