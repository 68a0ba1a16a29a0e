"""The one way in which boards read a number, and the one way in which they print it."""

import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

Real = float | Fraction

PLACES = 3
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?")
HUGE_POWER = re.compile(r"e[-+]?[\d_]{3}", re.IGNORECASE)  # It would take minutes to write out.
ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


def read_number(typed: str) -> Fraction | None:
    """A number as a person types it, or None. "1,5" could mean two things, and so is None.

    >>> [str(read_number(typed)) for typed in ("2,000,000", "3/8", "37.5%", "−2", "1e3", "1,5")]
    ['2000000', '3/8', '3/8', '-2', '1000', 'None']
    """
    text = " ".join(typed.replace("−", "-").split())
    digits = re.sub(" ?/ ?", "/", text.removesuffix("%").strip())
    if THOUSANDS.fullmatch(digits):
        digits = re.sub("[, ]", "", digits)
    try:
        number = None if HUGE_POWER.search(digits) else Fraction(digits)
    except (ValueError, ZeroDivisionError):
        return None
    return number / 100 if number and text.endswith("%") else number


def figure(x: Real, places: int | None = None, *, sign: bool = False) -> str:
    """A decimal, with halves rounded away from zero as at school.

    Without `places` it has up to three, or as many as a tiny number needs to show at all.

    >>> figure(Fraction(29, 6)), figure(-6.75, 1), figure(9.8e-05), figure(2e6)
    ('4.833', '−6.8', '0.000098', '2,000,000')
    >>> figure(2, sign=True), figure(-0.001, 2, sign=True), figure(-math.inf)
    ('+2', '0.00', '−∞')
    """
    if x != x:
        return "?"
    size = "∞" if x in (math.inf, -math.inf) else _digits(max(x, -x), places)
    if not size.strip("0."):
        return size
    return ("−" if x < 0 else "+" if sign else "") + size


def _digits(x: Real, places: int | None) -> str:
    # Twelve places leave out the noise of floats, which would round 6.75 either way.
    size = Decimal(x) if isinstance(x, int) else Decimal(repr(round(float(x), 12)))
    kept = places
    if kept is None:
        kept = PLACES if size.adjusted() >= -PLACES else 1 - size.adjusted()
    text = f"{size.quantize(Decimal(10) ** -kept, context=ROUNDING):,f}"
    return text.rstrip("0").rstrip(".") if places is None else text


def term(x: Real, places: int | None = None) -> str:
    """A figure that follows an operator, and so is bracketed if it is negative.

    >>> term(2), term(-0.5, 2)
    ('2', '(−0.50)')
    """
    text = figure(x, places)
    return f"({text})" if text.startswith("−") else text


def fraction(x: Real) -> str:
    """A chance that is a simple fraction, as that fraction; any other as a decimal.

    >>> fraction(Fraction(1, 6)), fraction(0.25)
    ('1/6', '0.25')
    """
    is_simple = isinstance(x, Fraction) and 1 < x.denominator < 10_000
    return str(x).replace("-", "−") if is_simple else figure(x)


def percent(share: Real, places: int = 0) -> str:
    """
    >>> percent(0.125), percent(Fraction(2, 3), 1)
    ('13%', '66.7%')
    """
    return f"{figure(100 * share, places)}%"


def places_to_show(gap: float, fewest: int) -> int:
    """The decimal places that tell apart two numbers with this gap between them.

    >>> places_to_show(0.00012, 2), places_to_show(5, 2), places_to_show(0, 2)
    (4, 2, 2)
    """
    return max(fewest, -math.floor(math.log10(gap))) if 0 < gap < 1 else fewest
