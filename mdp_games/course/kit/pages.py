"""The kit's sheets, drawn with the boards' own shapes. The solvers supply the answers."""

from typing import Any

from ..._support.words import series
from ...boards.chomp import small_bar
from ...boards.pieces.coins import coin
from ...boards.pieces.diagrams import pawn, pawn_diagram
from ...exhibits.matchboxes.stones import at_rest, machine_drawing, matchbox, stone
from ...game import State
from ...games.chomp import Bar, Chomp
from ...games.hexapawn import Hexapawn
from ...games.nim import Nim, Pile
from ...match import train
from ...players.matchbox import Matchbox
from ...players.solved import perfect
from ...solvers.combinatorial.outcomes import outcome_class, winning_moves
from ...solvers.combinatorial.symmetry import box_labels, distinct_moves
from ...ui.html import Html, join, svg, tag

BOXES = 5, 4, 3, 2, 1
GAMES = 20  # on the tally sheet
SMALL_BARS = (1,), (2,), (1, 1), (2, 1), (2, 2), (3, 1), (3, 2), (3, 3), (3, 1, 1), (3, 2, 1)
WHOLE_BARS = (2, 4), (2, 5), (3, 3), (4, 4), (3, 4)
EXIT = {
    "Box 3 holds only a “take 2” stone. Why is that a good thing for the machine?": (
        "Taking 2 from 3 leaves the other player the last coin, so the machine wins."
    ),
    "The machine has just won three games in a row. What has it learned from them?": (
        "Nothing. Every stone went back, and only throwing a stone out changes the machine."
    ),
    "The machine is perfect. There are five coins, and you start. Can you beat it? How?": (
        "Yes. Take 1, leaving 4. Whatever it takes, leave it the last coin."
    ),
}


def sheet(title: str, audience: str, *content: Any) -> Html:
    heading = tag("header", tag("h1", title), tag("span", audience))
    return tag("section", heading, *content, cls="sheet")


def sheets() -> Html:
    return join(board(), pieces(), tally(), hexapawn(), labels(), chomp(), answers())


def board() -> Html:
    boxes = [svg(66, 98, f"Box {n}", matchbox(n, 1, 1), cls="mdp-machine") for n in BOXES]
    memory = tag("div", tag("b", "Memory"), "The last stone played", cls="place")
    return sheet(
        "The matchbox machine",
        "One for each pair",
        tag("p", "Count the coins that are left, and open the box with that number."),
        tag("div", boxes, memory, cls="boxes"),
        tag("div", tag("b", "Thrown out"), "These stones never come back", cls="place bin"),
    )


def pieces() -> Html:
    """Tiles are all one shape, so that nobody can tell them apart when they lie face down."""
    stones = {move: stone(move, cls="mdp-stone", transform="translate(13 13)") for move in (1, 2)}
    tiles = (
        tag("div", f"box {n}", svg(26, 26, None, shape, cls="mdp-machine"),
            tag("b", f"take {move}"), cls="tile")
        for move, shape in stones.items()
        for n in BOXES
    )  # fmt: skip
    events = {
        "The stone says “take 2”, but only one coin is left.": "Throw that stone out, and draw "
        "again. Leave the memory alone.",
        "The box is empty.": "Throw out the stone in memory, if there is one. Then make any legal "
        "move: toss a coin if there is a choice.",
        "The machine loses.": "Throw out the stone in memory, if there is one.",
        "The machine wins.": "Put the stone in memory back in its box. Throw nothing out.",
    }
    turn = (
        "Count the coins, and find the box with that number.",
        "Shuffle its stones face down, and draw one.",
        "If that move can be made, put the stone that is in memory back in its own box.",
        "Put the new stone in memory, and take as many coins as it says.",
    )
    card = tag(
        "div",
        tag("h2", "The game"),
        tag("p", "Five coins, two players. Take turns to take 1 coin or 2. ",
            tag("b", "Whoever takes the last coin loses.")),
        tag("h2", "The machine’s turn"),
        tag("ol", (tag("li", step) for step in turn)),
        tag("h2", "What if…"),
        tag("table", (tag("tr", tag("th", k), tag("td", v)) for k, v in events.items())),
        cls="card",
    )  # fmt: skip
    return sheet(
        "Stones, coins and rules",
        "One for each pair",
        tag("p", "Cut along the dashes. Lay each stone face down in the box that it names."),
        tag("div", tiles, (tag("div", coin("coin"), cls="tile") for _ in BOXES), cls="tiles"),
        card,
    )


def tally() -> Html:
    def games(first: int) -> Html:
        head = tag("tr", tag("th", "Game"), tag("th", "Winner"), tag("th", "Stones thrown out"))
        rows = (tag("tr", tag("td", n), tag("td", "us  ·  machine"), tag("td"))
                for n in range(first, first + GAMES // 2))  # fmt: skip
        return tag("table", head, rows, cls="ruled")

    return sheet(
        "Tally sheet",
        "Names: ______________________________",
        tag("p", "The machine starts every game. Ring the winner, and note each stone that is "
                 "thrown out."),
        tag("div", games(1), games(GAMES // 2 + 1), cls="pair"),
        tag("h2", "At the end, cross out the stones that have gone"),
        machine_drawing(at_rest(Nim(), Matchbox((1, 2))), slots=False),
        tag("h2", "Before you go"),
        tag("ol", (tag("li", question, tag("div", cls="line")) for question in EXIT)),
    )  # fmt: skip


def hexapawn() -> Html:
    pawns = (
        tag("div", svg(30, 34, None, pawn(colour, transform="translate(15 18)")), cls="tile")
        for colour in "WWWBBB"
    )
    rules = {
        "Play.": "You are White, and move first. A pawn steps one square forward if it is empty, "
        "or captures one square diagonally forward. You win by reaching the far row, or by "
        "leaving the other player with no pawn or no move.",
        "Build.": "Stick each label from the next sheet on a matchbox, a cup or an envelope. "
        "Put in one slip of paper for each letter on the label.",
        "Run.": "The machine is Black. Find the label that shows the position, or its mirror "
        "image. Draw a slip, follow that arrow (mirrored, if the label was), and leave the slip "
        "on top of its box. If the box is empty, the machine resigns.",
        "Teach.": "When the machine loses or resigns, throw away the last slip that it drew. Put "
        "all the others back. How many games can you win before it becomes unbeatable?",
    }
    return sheet(
        "Hexapawn",
        "For another lesson",
        tag("div", pawn_diagram(Hexapawn().start), tag("div", pawns, cls="tiles"), cls="pawns"),
        (tag("p", tag("b", what), " ", how) for what, how in rules.items()),
        tag("p", "The game and its machine are Martin Gardner’s (1962).", cls="small"),
    )


def lettered() -> list[tuple[int, State, dict[str, str]]]:
    """For each of the machine's boxes: its turn, its position, and a letter for each move."""
    game = Hexapawn()
    return [
        (turn, s, dict(zip(distinct_moves(game, s).values(), "ABCD")))
        for turn, positions in enumerate(box_labels(game, seat=1), 1)
        for s in positions
    ]


def labels() -> Html:
    cut = (
        tag("div", pawn_diagram(s, moves), tag("span", tag("b", f"Box {n}"), f" · move {turn}"))
        for n, (turn, s, moves) in enumerate(lettered(), 1)
    )
    return sheet(
        "Hexapawn’s box labels",
        "One set for each machine",
        tag("p", "The machine’s black pawns move down. Sort the boxes by its first, second or "
                 "third move."),
        tag("div", cut, cls="labels"),
    )  # fmt: skip


def bar(lengths: tuple[int, ...], marked: bool = False, side: int = 20) -> Html:
    """A bar of chocolate. If `marked`, each winning bite has a dot on it."""
    game = Chomp(len(lengths), lengths[0])
    dots = (
        tag("circle", cx=side * (column + 0.5 - game.columns / 2), r=side / 4,
            cy=side * (game.rows / 2 - row - 0.5))
        for row, column in (winning_moves(game, Bar(lengths)) if marked else ())
    )  # fmt: skip
    width, height = side * game.columns + 2, side * game.rows + 2
    centre = f"translate({width / 2} {height / 2})"
    shapes = tag("g", small_bar(game, Bar(lengths), side), dots, transform=centre)
    return svg(width, height, f"Rows of {series(lengths)}", shapes, style=f"--wide:{width}")


def _bars(shapes: Any, letters: str, caption: Any, marked: bool = False) -> Html:
    figures = (
        tag("figure", bar(shape, marked), tag("figcaption", tag("b", name), " ", caption(shape)))
        for name, shape in zip((f"({c})" if c != " " else "" for c in letters), shapes)
    )
    return tag("div", figures, cls=["bars", marked and "marked"])


def _whole() -> list[tuple[int, ...]]:
    return [(columns,) * rows for rows, columns in WHOLE_BARS]


def chomp() -> Html:
    return sheet(
        "Chomp",
        "Name: ______________________________",
        tag("p", "Take turns to pick a square, and shade it with everything above it and to its "
                 "right. The black square is poison: ", tag("b", "whoever takes it loses.")),
        tag("h2", "1. Play three games with a partner"),
        _bars([(5,) * 4] * 3, "   ", lambda shape: ""),
        tag("h2", "2. It is your move. Can you force a win?"),
        tag("p", "A bar is won if some bite leaves your partner a lost bar. Work from the small "
                 "bars up. Ring your answer, and put a dot on each winning bite."),
        _bars(SMALL_BARS, "abcdefghij", lambda shape: "won  ·  lost"),
        tag("h2", "3. The first player can win on each of these. Dot the first bite"),
        _bars(_whole(), "klmno", lambda shape: ""),
        tag("h2", "4. How do you win on any bar with two rows? On any square bar?"),
        tag("div", cls="line"),
        tag("div", cls="line"),
    )  # fmt: skip


def answers() -> Html:
    game, machine = Nim(), Matchbox((1, 2), seed=0)
    train(game, machine, perfect, 500, seed=0)
    lost = [n for n in range(1, 11) if outcome_class(game, Pile(n)) == "P"]
    good = [f"“take {a}” in box {n}" for n in BOXES for a in winning_moves(game, Pile(n))]
    keep = (
        tag("span", tag("b", n), " ", " ".join(moves[a] for a in moves if a in wins) or "none")
        for n, (_, s, moves) in enumerate(lettered(), 1)
        for wins in [winning_moves(Hexapawn(), s)]
    )

    def verdict(shape: tuple[int, ...]) -> str:
        return {"N": "won", "P": "lost"}[outcome_class(Chomp(4, 5), Bar(shape))]

    return sheet(
        "Answers",
        "For the teacher",
        tag("h2", "The coin machine"),
        tag("div",
            tag("p", f"The lost piles are {series(lost)}, and so on. A perfect machine keeps "
                     f"only {series(good)}. Boxes 1 and 4 may hold anything; if the players take "
                     "turns to start, they empty in the end, as shown."),
            machine_drawing(at_rest(game, machine), slots=False), cls="pair"),
        tag("ol", (tag("li", answer) for answer in EXIT.values())),
        tag("h2", "Hexapawn"),
        tag("p", "Black can always win. These are the winning letters of each box. A box with "
                 "none is a lost position, which a trained machine avoids."),
        tag("div", keep, cls="letters"),
        tag("h2", "Chomp (dots mark the winning bites)"),
        _bars(SMALL_BARS, "abcdefghij", verdict, marked=True),
        _bars(_whole(), "klmno", lambda shape: "", marked=True),
        tag("p", tag("b", "4."), " With two rows, bite the top right square, and after each reply "
                 "make the bottom row one longer than the top again. On a square, bite diagonally "
                 "next to the poison, leaving two equal arms; then copy each bite on the other "
                 "arm."),
    )  # fmt: skip
