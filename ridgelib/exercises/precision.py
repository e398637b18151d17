"""The one rule for rounding: a number is exact, or correctly rounded to enough digits."""

import math
from collections.abc import Iterable
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

PRECISION = 1e-6  # two honest computations of one number agree at least this well
FEWEST_DIGITS, MOST_DIGITS = 2, 6

Intervals = list[tuple[float, float]]


@lru_cache(1024)  # each known mistake is compared with the same target
def accepted(
    target: float, digits: int, tolerance: float = 0.0, dust: float = 1e-9, largest: float = 0.0
) -> Intervals:
    """The numbers that count as `target`. Anything smaller than `dust` stands in for zero."""
    if abs(target) <= dust:
        return [(-dust, dust)]
    lengths = range(digits, MOST_DIGITS + 1)
    roundings = [to_digits(target, d, way) for d in lengths for way in _ways(d)]
    # An array may be rounded as a whole, to two decimals or more, if its largest entry can bear it.
    places = (p for p in range(2, MOST_DIGITS + 1) if largest >= 10.0 ** (digits - 1 - p))
    roundings += [round(float(target), p) for p in places]
    return _merged([around(target, max(tolerance, PRECISION)), *map(around, set(roundings))])


def too_coarse(target: float, digits: int) -> Intervals:
    """Roundings with too few digits. Nobody rounds a whole number such as 25 to one digit."""
    lengths = range(2 if is_whole(target) else 1, digits)
    return _merged(around(to_digits(target, d)) for d in lengths)


def nearby(target: float, digits: int) -> Intervals:
    """Within 2%, or cut off where it should have been rounded."""
    return _merged([around(target, 0.02), around(to_digits(target, digits, ROUND_DOWN))])


def overlap(first: Intervals, second: Intervals) -> bool:
    return any(a <= d and c <= b for a, b in first for c, d in second)


def is_whole(number: float) -> bool:
    return abs(number) < 10**MOST_DIGITS and abs(number - round(number)) <= 1e-9 * abs(number)


def whole_digits(number: float) -> int:
    """The significant digits of a whole number, which must all be given. 0 for any other."""
    return len(str(abs(round(number))).rstrip("0")) if is_whole(number) else 0


def sentence(digits: int, tolerance: float, whole: bool, several: bool) -> str:
    exact = "exact values" if several else "the exact value"
    if tolerance:
        return f"An answer within {100 * tolerance:g}% is close enough."
    if whole and digits > FEWEST_DIGITS:
        return f"Give {exact}."
    return f"Give {exact}, or round to at least {digits} significant digits."


def to_digits(number: float, digits: int, way: str = ROUND_HALF_UP) -> float:
    # Twelve digits, so that the float nearest to 1.15 is the tie that it stands for.
    return float(Context(digits, way).plus(Decimal(f"{number:.12g}")))


def around(number: float, share: float = PRECISION) -> tuple[float, float]:
    reach = abs(number) * share if math.isfinite(number) else 0
    return float(f"{number - reach:.9g}"), float(f"{number + reach:.9g}")


def _ways(digits: int) -> list[str]:
    """Both ways of breaking a tie are taught. From the third digit on, cutting off will do."""
    return [ROUND_HALF_UP, ROUND_HALF_EVEN] + [ROUND_DOWN] * (digits > FEWEST_DIGITS)


def _merged(intervals: Iterable[tuple[float, float]]) -> Intervals:
    merged: Intervals = []
    for low, high in sorted(intervals):
        if merged and low <= merged[-1][1]:
            low, high = merged[-1][0], max(high, merged.pop()[1])
        merged.append((low, high))
    return merged
