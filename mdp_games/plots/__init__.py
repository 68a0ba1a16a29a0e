"""matplotlib figures in the book's colours, which follow the page from light to dark.

The colours are BLUE, ORANGE, GREEN and PURPLE for data, and INK and MUTED for guides and notes.
"""

from .figure import BLUE, GREEN, INK, MUTED, ORANGE, PURPLE, show, subplots

from .curves import band, learning_curves  # isort: skip

__all__ = ["BLUE", "GREEN", "INK", "MUTED", "ORANGE", "PURPLE"]
__all__ += ["band", "learning_curves", "show", "subplots"]
