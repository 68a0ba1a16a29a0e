"""Another name for `solvers.moves`."""

from .moves import RANK, best_moves, fates_after, prospects, strongest_moves

__all__ = ["RANK", "best_moves", "fates_after", "prospects", "strongest_moves"]
