"""Whether two plain expressions are equal, given the facts."""

import itertools
from functools import lru_cache
from typing import Any

import sympy as sp

from ..language import is_matrix
from ..search import cancel
from .elimination import Elimination, Zero
from .facts import Facts, entries, is_explicit
from .scalars import is_zero
from .words import (
    Terms,
    Unknown,
    as_matrix,
    collect,
    flip,
    minus,
    multiply_out,
    revealed,
    scalar,
    times,
    trace,
)


def leftover(lhs: Any, rhs: Any, facts: Facts, tries: int = 0) -> Any:
    """What remains of lhs − rhs, or None if nothing does."""
    scalar_zeros = facts.scalar_zeros(lhs, rhs)

    def vanishes(x: Any) -> bool:
        return is_zero(x, scalar_zeros, facts.signs.nonzero)

    if is_matrix(lhs) and is_explicit(lhs, rhs):
        difference = entries(lhs) - entries(rhs)
        return None if all(vanishes(scalar(entry)) for entry in difference) else difference
    zeros = matrix_zeros(facts)
    lhs, rhs = (_tidy(side, facts) for side in (lhs, rhs))
    target = minus(multiply_out(lhs), multiply_out(rhs))
    if is_matrix(lhs) and (lhs.shape != (1, 1) or not vanishes(trace(target, 1))):
        left = _remainder(target, zeros, facts, tries)
        left = {word: c for word, c in left.items() if not vanishes(c)}
        if not left or lhs.shape != (1, 1):
            return as_matrix(left, lhs.shape) if left else None
    number = trace(target, 1)
    if vanishes(number):
        return None
    if linear := _linear_in_traces(number):
        target = _remainder(linear, zeros, facts, tries, in_trace=True)
        number = trace(target, 1)
    else:
        traces = [u for u in number.atoms(Unknown) if u.word]
        simpler = (reduced({u.word: sp.S.One}, zeros, facts, in_trace=True) for u in traces)
        number = number.xreplace({u: trace(t, 1) for u, t in zip(traces, simpler, strict=True)})
    if not number.has(sp.nan, sp.zoo) and vanishes(number):
        return None
    return as_matrix(left, lhs.shape) if is_matrix(lhs) else revealed(sp.factor(number))


@lru_cache(256)
def matrix_zeros(facts: Facts, tidied: bool = True) -> list[Zero]:
    pairs = [sides for sides in facts.equations if is_matrix(sides[0])]
    if tidied:
        pairs += [(sp.MatMul(m, sp.Inverse(m)), sp.Identity(m.rows)) for m in facts.invertible]
        pairs = [(_tidy(a, facts), _tidy(b, facts)) for a, b in pairs]
    return [(minus(multiply_out(a), multiply_out(b)), a.rows) for a, b in pairs]


def reduced(
    terms: Terms, zeros: list[Zero], facts: Facts, tries: int = 0, in_trace: bool = False
) -> Terms:
    if not any(terms):  # no word has a letter
        return terms
    cancel(work := Elimination(terms, zeros, facts.signs.is_nonzero, in_trace), tries)
    return work.remainder()


@lru_cache(1024)
def _tidy(expr: Any, facts: Facts) -> Any:
    """Use the facts inside each inverse, where elimination does not look."""

    def tidy(power: sp.MatPow) -> sp.MatPow:
        terms = reduced(multiply_out(power.base), matrix_zeros(facts, tidied=False), facts)
        return sp.MatPow(as_matrix(terms, power.shape), power.exp)

    inverse = lambda e: isinstance(e, sp.MatPow) and e.exp.is_negative  # noqa: E731
    return expr.replace(inverse, tidy) if facts.equations else expr


def _remainder(
    target: Terms, zeros: list[Zero], facts: Facts, tries: int, in_trace: bool = False
) -> Terms:
    left = reduced(target, zeros, facts, tries // 10, in_trace)
    if not tries or not any(left):
        return left
    # M·T is zero only if T is, for a matrix M whose inverse is written.
    firsts = dict.fromkeys(word[0] for word in target if word and not in_trace)
    cleared = (times(multiply_out(m.arg), target) for m in firsts if isinstance(m, sp.Inverse))
    if any(not reduced(terms, zeros, facts, tries // 3) for terms in cleared):
        return {}
    return reduced(target, zeros + _pushed_through(target, zeros, facts), facts, tries, in_trace)


def _pushed_through(target: Terms, zeros: list[Zero], facts: Facts) -> list[Zero]:
    """If MW = WN, then M⁻¹W = WN⁻¹."""
    letters = dict.fromkeys(m for word in target for m in word + flip(word))
    inverses = [letter for letter in letters if isinstance(letter, sp.Inverse)]
    found = []
    for p, w, q in itertools.product(inverses, letters, inverses):
        if w.shape == (p.rows, q.rows) and not p == w == q:
            gap = minus(multiply_out(sp.MatMul(p.arg, w)), multiply_out(sp.MatMul(w, q.arg)))
            if not reduced(gap, zeros, facts):
                found.append((minus({(p, w): sp.S.One}, {(w, q): sp.S.One}), p.rows))
    return found


def _linear_in_traces(number: Any) -> Terms | None:
    """A scalar as a sum of coefficient × trace of a word. The empty word stands for 1."""
    traces = sorted((u for u in number.atoms(Unknown) if u.word), key=str)
    slopes = [(u.word, number.diff(u)) for u in traces]
    if not traces or not number.is_polynomial(*traces) or any(c.has(*traces) for _, c in slopes):
        return None
    return collect([((), number.xreplace(dict.fromkeys(traces, sp.S.Zero))), *slopes])
