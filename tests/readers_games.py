"""Games as a reader would write them, with no code of their own for a coach."""

from fractions import Fraction
from itertools import combinations, product
from typing import NamedTuple

from mdp_games import CHANCE, MDP, Game


class Box(NamedTuple):
    up: tuple
    thrown: int = 0
    shut: int = 0


class ShutTheBox(Game):
    """Throw two dice, and shut tiles that add up to the throw. Each scores its number."""

    seats = 1

    def __init__(self, tiles=9):
        self.start = Box(tuple(range(1, tiles + 1)))

    def turn(self, s):
        return 0 if s.thrown else CHANCE

    def actions(self, s):
        if not s.thrown:
            return list(range(2, 13)) if s.up else []
        return [c for n in range(1, 5) for c in combinations(s.up, n) if sum(c) == s.thrown]

    def chances(self, s):
        return {n: Fraction(6 - abs(n - 7), 36) for n in range(2, 13)}

    def result(self, s, a):
        if not s.thrown:
            return s._replace(thrown=a)
        return Box(tuple(tile for tile in s.up if tile not in a), 0, s.shut + sum(a))

    def score(self, s, seat):
        return s.shut

    def describe(self, s, a):
        return "shut " + " and ".join(map(str, a)) if s.thrown else f"throw {a}"


class Hand(NamedTuple):
    cards: tuple = ()  # each seat's, and then the one on the table
    rounds: tuple = ((),)
    stakes: tuple = (1, 1)


class Leduc(Game):
    """Leduc poker: six cards, two rounds of betting, and a shared card between them."""

    start = Hand()

    def turn(self, s):
        return CHANCE if len(s.cards) <= len(s.rounds) else len(s.rounds[-1]) % 2

    def actions(self, s):
        said = s.rounds[-1]
        if "fold" in said or len(s.rounds) == 3:
            return []
        if self.turn(s) == CHANCE:
            return list(self.chances(s))
        raises = said.count("raise")
        return ["fold", "call", "raise"][: 4 - raises] if raises else ["check", "raise"]

    def chances(self, s):
        left = {card: 2 - s.cards.count(card) for card in "JQK"}
        return {card: Fraction(n, sum(left.values())) for card, n in left.items() if n}

    def result(self, s, a):
        if self.turn(s) == CHANCE:
            return s._replace(cards=(*s.cards, a))
        stakes, said = list(s.stakes), (*s.rounds[-1], a)
        if a != "fold":
            stakes[self.turn(s)] = max(stakes) + (2 * len(s.rounds) if a == "raise" else 0)
        closed = a == "call" or said == ("check", "check")
        return Hand(s.cards, (*s.rounds[:-1], said, *([()] if closed else [])), tuple(stakes))

    def score(self, s, seat):
        if self.actions(s):
            return 0
        if "fold" in s.rounds[-1]:
            lead = 1 if seat == len(s.rounds[-1]) % 2 else -1
        else:
            ranks = [3 if card == s.cards[2] else "JQK".index(card) for card in s.cards[:2]]
            lead = (ranks[seat] > ranks[1 - seat]) - (ranks[seat] < ranks[1 - seat])
        return lead * min(s.stakes)

    def view(self, s, seat):
        if len(s.rounds) == 3:
            return s
        return s._replace(cards=tuple("?" if i == 1 - seat else c for i, c in enumerate(s.cards)))

    def imagine(self, view, rng):
        left = [card for card in "JQK" for _ in range(2 - view.cards.count(card))]
        return view._replace(cards=tuple(rng.choice(left) if c == "?" else c for c in view.cards))


def inventory(room=10, gamma=0.9):
    """Order stock for 2 each and 3 a delivery, sell up to three a day for 5, and pay to store."""

    def day(stock, order, demand):
        sold = min(stock + order, demand)
        left = stock + order - sold
        return left, 5 * sold - 2 * order - (3 if order else 0) - left / 4

    table = {
        stock: {n: [day(stock, n, demand) for demand in range(4)] for n in range(room - stock + 1)}
        for stock in range(room + 1)
    }
    return MDP(table, start=0, gamma=gamma)


class Track(NamedTuple):
    places: tuple = (0, 0)
    turn: int = 0
    dashing: bool = False


class DiceRace(Game):
    """Step one square, or dash by a die: a 1 or a 2 sends you back to the start."""

    start = Track()
    goal = 7

    def turn(self, s):
        return CHANCE if s.dashing else s.turn

    def actions(self, s):
        if max(s.places) == self.goal:
            return []
        return [1, 2, 3, 4, 5, 6] if s.dashing else ["step", "dash"]

    def result(self, s, a):
        if a == "dash":
            return s._replace(dashing=True)
        places = list(s.places)
        ahead = places[s.turn] + (1 if a == "step" else a - 1)
        places[s.turn] = 0 if a in (1, 2) else min(ahead, self.goal)
        return Track(tuple(places), 1 - s.turn)

    def score(self, s, seat):
        return (s.places[seat] == self.goal) - (s.places[1 - seat] == self.goal)


class Sale(NamedTuple):
    values: tuple = ()
    bids: tuple = ()


class Auction(Game):
    """Sealed bids for a thing that is worth 1, 2 or 3 to each. A tie sells nothing."""

    start = Sale()

    def __init__(self, seats):
        self.seats = seats

    def turn(self, s):
        return len(s.bids) % self.seats if s.values else CHANCE

    def actions(self, s):
        if not s.values:
            return list(product((1, 2, 3), repeat=self.seats))
        return [0, 1, 2] if len(s.bids) < self.seats else []

    def result(self, s, a):
        return Sale(s.values, (*s.bids, a)) if s.values else Sale(a)

    def score(self, s, seat):
        won = not self.actions(s) and sum(bid >= s.bids[seat] for bid in s.bids) == 1
        return s.values[seat] - s.bids[seat] if won else 0

    def view(self, s, seat):
        return Sale(*(tuple(x if i == seat else "?" for i, x in enumerate(xs)) for xs in s))
