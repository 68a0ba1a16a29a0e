"""The little English grammar that logs, boards and the coach need."""

import re
from collections.abc import Iterable

# A move's description is bent into a sentence if it opens with one of these verbs, or with any
# other word that is followed as a verb would be and is not the name of a place.
# Any other description is quoted, as something chosen, which suits every part of speech.
VERBS = """accept add advance ask attack bank bet bid bite block borrow build buy call capture carry
catch challenge chase check choose claim climb close collect continue cooperate cover crawl cross
cut dash deal decline defect defend dig discard dive double draw drive drop eat enter exchange
explore feed fell fight fill flee flip fly fold gather give go grab grow guess harvest hide hire hit
hold hop hunt invest join jump keep knock leave lend listen look mark move offer open order park
pass pay pick place plant play pull push put quit raise recharge remove repair replace reroll rest
restock retreat reveal roll run save say score search sell send shoot shut skip sleep slide sow
spend spin split stand stay steal step stick stop study surrender swap swim switch take throw toss
trade try turn twist use wait walk work"""
PLACES = """box card cell column corner die door heap hole lane left line number option pile pit
point right room row slot square stack state tile top bottom up down north south east west"""
AFTER_A_VERB = re.compile(r"[a-z]{2,} (\d|(a|an|the|all|one|two|your|it)\b)")


def is_verb(move: str) -> bool:
    """
    >>> is_verb("dash"), is_verb("zap the alien"), is_verb("column 3"), is_verb("paper")
    (True, True, False, False)
    """
    first = move.partition(" ")[0]
    return first in VERBS.split() or (
        bool(AFTER_A_VERB.match(move)) and first not in PLACES.split()
    )


def _with_ing(verb: str) -> str:
    if re.fullmatch("(qu|[^aeiou])*[aeiou][^aeiouwxy]", verb):
        return verb + verb[-1] + "ing"
    return re.sub("(?<=[^eoy])e$", "", re.sub("ie$", "y", verb)) + "ing"


def _with_s(verb: str) -> str:
    if re.search("[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else "s")


def count(n: int, noun: str, plural: str | None = None) -> str:
    """A number with its noun.

    >>> count(1, "coin"), count(2, "coin"), count(3, "box", "boxes")
    ('1 coin', '2 coins', '3 boxes')
    """
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def series(items: Iterable[object], joiner: str = "and") -> str:
    """A list as it is spoken.

    >>> series([1, 2, 3], "or")
    '1, 2 or 3'
    """
    *rest, last = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def few(items: Iterable[object], most: int = 4) -> str:
    """A series, cut short if it has more than `most` items.

    >>> few("abcd"), few("abcde")
    ('a, b, c and d', 'a, b, c and 2 others')
    """
    every = list(items)
    if len(every) <= most:
        return series(every)
    return series([*every[: most - 1], f"{len(every) - most + 1:,} others"])


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to add to a refusal, if any of the known names is near.

    >>> did_you_mean("Coin", ["coins", "dice"]), did_you_mean("pig", ["coins", "dice"])
    (' Did you mean coins?', '')
    """
    from difflib import get_close_matches  # Every page loads this module, and none needs that.

    near = get_close_matches(name.lower(), known)
    return f" Did you mean {series(near, 'or')}?" if near else ""


def capital(text: str) -> str:
    """The text with its first letter raised, and the others left alone."""
    return text[:1].upper() + text[1:]


def doing(move: str) -> str:
    """A described move as a noun.

    >>> doing("take 2 coins"), doing("b4")
    ('taking 2 coins', 'choosing “b4”')
    """
    verb = move.partition(" ")[0]
    return _with_ing(verb) + move[len(verb) :] if is_verb(move) else f"choosing “{move}”"


def does(who: str, move: str) -> str:
    """A described move as a sentence.

    >>> does("you", "take 1 coin"), does("the coach", "take 1 coin"), does("you", "b4")
    ('You take 1 coin.', 'The coach takes 1 coin.', 'You choose “b4”.')
    """
    verb = move.partition(" ")[0]
    if not is_verb(move):
        verb, move = "choose", f"choose “{move}”"
    return f"{capital(who)} {verb if who == 'you' else _with_s(verb)}{move[len(verb) :]}."
