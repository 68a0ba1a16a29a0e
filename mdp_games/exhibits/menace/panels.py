"""What a bead machine's board shows besides the game: its boxes, its training and its dials."""

from ...game import Game, State
from ...match import Match
from ...players.beads import BeadMachine
from ...solvers.combinatorial.moves import prospects
from ...solvers.evaluation.endings import ENDINGS
from ...ui import percent
from ...ui.html import Html, Markup, button, choice, div, note, primary, row, span, tag
from .boxes import matchbox, results_chart, shelf, total

TRAINERS = {"random": "Random", "perfect": "Perfect", "machine": "A second machine"}
SESSIONS = 10, 100, 500  # games
BOXES_A_PAGE = 24
MOST_BEADS, MOST_REWARD = 99, 20  # that the reader can ask for
ORDINALS = "1st", "2nd", "3rd", "4th"


def opened(machine: BeadMachine, match: Match, seat: int) -> Html:
    """The boxes used in this game, each turned to match the board as it then stood."""
    changes = {change.view: change for change in machine.changes}
    moves = [action for _, action in match.history] + [None]
    boxes = []
    for s, move in zip(match.states, moves):
        if match.game.turn(s) == seat and (beads := machine.box(s)):
            caption, drawn = total(beads), move if beads.get(move) else None
            if (change := changes.get(s)) and change.before != change.after:
                caption, drawn = f"{change.before:,} → {change.after:,}", move
            boxes.append(matchbox(match.game, s, beads, caption, drawn))
    caption = "Boxes opened in this game" if boxes else "No box has been opened in this game"
    return div("mdp-bead-opened", note(caption), shelf(caption, boxes))


def training(trainer: Html, to_train: int, dead: bool, endings: list[str], remark: str) -> Html:
    able = not (to_train or dead)
    sessions = (button(f"Train {n}", f"train:{n}" if able else None) for n in SESSIONS)
    stop = button("Stop", "stop" if to_train else None, data_focus=bool(to_train) or None)
    won, drawn, lost = map(endings.count, ENDINGS)
    tally = f"The machine has won {won:,}, drawn {drawn:,} and lost {lost:,}. "
    return _panel(
        "training",
        row(trainer),
        row(sessions, stop, button("Reset", "reset")),
        tag("p", tally, tag("br"), remark, cls="mdp-tally mdp-bead-tally"),
        results_chart(endings) if endings else None,
    )


def shelves(machine: BeadMachine, seat: int, turn: int, page: int) -> Html:
    """All the boxes for a seat if they are few, and otherwise one page of one turn's boxes."""

    def boxes(labels: list[State]) -> Html:
        pairs = ((label, machine.boxes[label]) for label in labels)
        return shelf("Boxes", (matchbox(machine.game, s, box, total(box)) for s, box in pairs))

    turns = machine.turns[seat]
    every = [label for labels in turns for label in labels]
    heading = tag("p", f"Its {len(every)} boxes", cls="mdp-prompt")
    if len(every) <= BOXES_A_PAGE:
        return _panel("shelves", heading, boxes(every))
    captions = {n: f"{ORDINALS[n]} ({len(labels)})" for n, labels in enumerate(turns)}
    labels = turns[turn]
    start, end = page * BOXES_A_PAGE, min((page + 1) * BOXES_A_PAGE, len(labels))
    pages = len(labels) > BOXES_A_PAGE and row(
        button("Earlier", "page:-1" if start else None),
        span("mdp-bead-page", f"{start + 1} to {end}"),
        button("Later", "page:1" if end < len(labels) else None),
    )
    chooser = row(choice("For its move", "turn", captions, turn))
    return _panel("shelves", heading, chooser, boxes(labels[start:end]), pages)


def starting_beads(machine: BeadMachine) -> list[int]:
    """A number for each of the machine's turns."""
    beads, turns = machine.beads, max(map(len, machine.turns))
    return [beads[min(n, len(beads) - 1)] for n in range(turns)]


def obituary(game: Game, seat: int) -> Html:
    why = (
        "A box for its first move has lost its last bead. Only a bead that is drawn can earn "
        "more, so that box will stay empty, and games that begin there teach it nothing. "
    )
    if seat == 0 and set(prospects(game, game.start).values()) == {"loss"}:
        cure = "Every first move loses to best play, so this may happen again."
    else:
        cure = "More beads for its first move, or a gentler opponent, would give it time to learn."
    notice = tag("p", tag("strong", "The machine has died. "), why, cure)
    refill = primary("Refill the empty boxes", "refill")
    return div("mdp-bead-notice", notice, refill, data_key="obituary")


def risk_in_words(risk: float) -> str:
    if not risk:
        return "Nobody can beat it now."
    share = "under 1%" if risk < 0.01 else "over 99%" if 0.99 < risk < 1 - 1e-9 else percent(risk)
    return f"A spy who knew its beads could beat it {share} of the time."


def _panel(key: str, *content: Markup) -> Html:
    return div("mdp-bead-panel", *content, data_key=key)
