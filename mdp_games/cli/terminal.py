"""A board in a terminal: the same controller, told as text."""

import re
from collections.abc import Callable
from time import monotonic

from .._support.words import series
from ..boards.base.game_board import GameBoard
from ..game import CHANCE, Action
from ..solvers.pricers.base import PATIENCE
from ..ui.board import TICK


def play_in_terminal(board: GameBoard) -> None:
    """Play games until the reader has had enough. The end of input raises EOFError."""
    if rules := board.spoken_rules():
        print(rules)
    _await_coach(board)
    while True:
        _play_one(board)
        if _ask("Play again? (y/n) ", _yes_or_no, "Please type y or n.") == "n":
            return
        board.on_new()


def _await_coach(board: GameBoard) -> None:
    """A terminal cannot think while it waits for a key, so the game is solved first."""
    due = monotonic() + 1
    try:
        while board.studying:
            board.study.work()
            if board.studying and monotonic() > due:
                print(board.study.report(), "Press Ctrl-C to play without it.", flush=True)
                due = monotonic() + PATIENCE
    except KeyboardInterrupt:
        board.study.stopped = True
    if board.has_studied and board.study.report():
        print(board.study.report())


def _play_one(board: GameBoard) -> None:
    while True:
        news = _await_reply(board)
        print(f"\n{news}\n{board.text(board.view)}")
        if board.over:
            return
        while _doubted(board, _choose(board)):
            pass
        board.scene()


def _await_reply(board: GameBoard) -> str:
    """Play on until the reader is needed, and tell how their own turn ended and what came next.

    A board may show the one and then replace it with the other, but a terminal does not pause.
    """
    own: list[str] | None = None
    while board.delay is not None:
        if own is None and board.game.turn(board.match.state) not in (CHANCE, board.seat):
            own = list(board.told)
        board.click(TICK)
    if board.trouble:
        raise ValueError(board.trouble)
    return " ".join([*(told for told in own or () if told not in board.news), board.news])


def _doubted(board: GameBoard, move: Action) -> bool:
    """Try a move. True if the coach queried it, and the reader thought better of it."""
    board.attempt(move)
    while board.doubted:
        reply = _ask(f"{board.news} (y/n/why) ", _coach_reply, "Please type y, n or why.")
        if reply == "why":
            print(board.reason(*board.doubted))
        elif reply == "y":
            board.on_confirm()
        else:
            board.on_retract()
            return True
    return False


def _choose(board: GameBoard) -> Action:
    """Ask for a move: by its own number, or else by its name or its place in a list."""
    while prompt := board.prompt():
        try:
            return board.understand(_ask(prompt, str, "", board))
        except ValueError as reply:
            print(reply)
    moves = board.choices
    words = [board.game.describe(board.view, move) for move in moves]
    if all(type(move) is int for move in moves):
        keys = [str(move) for move in moves]
        unbroken = moves == list(range(moves[0], moves[0] + len(moves)))
        offer = f"{keys[0]} to {keys[-1]}" if unbroken and len(keys) > 2 else series(keys, "or")
    else:
        keys = [str(i + 1) for i in range(len(moves))]
        offer = f"1 to {keys[-1]}" if keys[1:] else "1"
        print("\n".join(f"  {key:>2}. {text}" for key, text in zip(keys, words)))
    spellings = {
        _bare(spelling): key
        for names in (map(str, moves), words, keys)
        for spelling, key in zip(names, keys)
    }
    help_text = f"That is not a move here. Type {offer}, or q to quit."
    if board.priced:
        help_text += " Type ? for the coach’s prices."
    key = _ask(f"Your move ({offer}): ", lambda text: spellings.get(_bare(text)), help_text, board)
    return moves[keys.index(key)]


def _ask(
    prompt: str,
    understand: Callable[[str], str | None],
    help_text: str,
    board: GameBoard | None = None,
) -> str:
    """Ask until the answer is understood. Given the board, a question mark lists its prices."""
    while True:
        text = input(prompt).strip().lower()
        if text in ("q", "quit", "exit"):
            raise EOFError
        if text == "?" and board and (prices := board.prices()):
            print("What to expect after each choice:")
            for a, price in prices.items():
                print(f"  {board.price_tag(price):>7}  {board.game.describe(board.view, a)}")
        elif (meaning := understand(text)) is not None:
            return meaning
        else:
            print(help_text)


def _bare(text: str) -> str:
    return " ".join(re.sub(r"[(),']", " ", text.lower()).split())


def _yes_or_no(text: str) -> str | None:
    return text[0] if text in ("y", "yes", "n", "no") else None


def _coach_reply(text: str) -> str | None:
    return "why" if text in ("why", "why?", "w", "?") else _yes_or_no(text)
