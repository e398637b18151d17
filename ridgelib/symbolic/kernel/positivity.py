"""What is positive, what can be divided by, and which facts cannot all hold."""

from functools import lru_cache
from typing import Any

import sympy as sp

from ..language import is_matrix
from ..refusal import NotProved
from .equality import leftover, matrix_zeros, reduced
from .facts import Facts, entries, is_explicit, is_square, traced
from .scalars import Signs, is_zero
from .words import (
    Terms,
    Unknown,
    Word,
    flip,
    is_real,
    multiply_out,
    product,
    revealed,
    rotations,
    scalar,
    trace,
)

UNKNOWN, SEMIDEFINITE, DEFINITE = range(3)


@lru_cache(1024)
def positivity(expr: Any, facts: Facts) -> int:
    """For a scalar, SEMIDEFINITE means at least 0, and DEFINITE means above 0."""
    if not is_matrix(expr):
        signs = _with_squares(expr, facts).of(scalar(expr))
        return DEFINITE if signs == {1} else UNKNOWN if -1 in signs else SEMIDEFINITE
    if expr.shape == (1, 1) and is_explicit(expr):
        return positivity(entries(expr)[0], facts)
    level = _declared(expr, facts)
    bracketed, terms = multiply_out(expr, keep_brackets=True), multiply_out(expr)
    for form in (bracketed, terms, reduced(terms, matrix_zeros(facts), facts)):
        level = level if level == DEFINITE else max(level, _of_sum(form, expr.rows, facts))
    return _sharpened(level, expr, facts)


def _declared(matrix: Any, facts: Facts) -> int:
    levels = [SEMIDEFINITE + strict for m, strict in facts.definite if _equal(matrix, m, facts)]
    return max(levels, default=UNKNOWN)


def _sharpened(level: int, matrix: Any, facts: Facts) -> int:
    return DEFINITE if level == SEMIDEFINITE and _known_invertible(matrix, facts) else level


def _equal(a: Any, b: Any, facts: Facts) -> bool:
    return is_matrix(b) and a.shape == b.shape and leftover(a, b, facts) is None


def _of_sum(terms: Terms, rows: Any, facts: Facts) -> int:
    """Semidefinite terms add up. One that is subtracted is at most its trace times I."""
    levels, diagonal = [], terms.get((), sp.S.Zero)
    for word, c in terms.items():
        level = _of_word(word, facts) if word else UNKNOWN
        if level and (sign := positivity(revealed(c), facts)):
            levels.append(min(level, sign))
        elif word and (rows == 1 or (level and positivity(revealed(-c), facts))):
            diagonal += trace(multiply_out(product(word)), rows) * c
        elif word:
            return UNKNOWN
    level = positivity(revealed(diagonal), facts)
    return level and max([level, *levels])


@lru_cache(1024)
def _of_word(word: Word, facts: Facts) -> int:
    """UᵀMU is semidefinite if M is, and definite if also Uv is 0 only for v = 0."""
    vectors = [w for v in facts.nonzero_matrices for w in multiply_out(v) if v.cols == 1]
    cut = max([1, *(len(w) for w in vectors if word[-len(w) :] == w and len(word) >= 2 * len(w))])
    matrix, last, level = product(word), product(word[-cut:]), UNKNOWN
    if len(word) > 1 and is_real(last) and _equal(product(flip(word[:cut])), last, facts):
        level = _of_word(word[cut:-cut], facts) if word[cut:-cut] else DEFINITE
        if level == DEFINITE and not _independent_columns(last, facts):
            level = SEMIDEFINITE
    elif isinstance(matrix, sp.Inverse):
        level = positivity(matrix.arg, facts) and DEFINITE
    elif isinstance(matrix, sp.MatAdd):
        level = positivity(matrix, facts)
    return _sharpened(max(level, _declared(matrix, facts)), matrix, facts)


def _independent_columns(m: Any, facts: Facts) -> bool:
    if m.cols == 1 and any(_equal(s, v, facts) for v in facts.nonzero_matrices for s in (m, -m)):
        return True
    square = m.rows == m.cols and can_divide_by(m, facts)
    return square or _known_invertible(sp.MatMul(sp.Transpose(m), m), facts)


def _of_trace(word: Word, facts: Facts) -> int:
    return max((_of_word(rotated, facts) for rotated in rotations(word)), default=DEFINITE)


def _with_squares(expr: Any, facts: Facts) -> Signs:
    """The known signs, with those of the sums of squares and traces in the expression."""
    known = []
    for node in sp.Tuple(expr, revealed(scalar(expr))).atoms(sp.Trace, sp.Sum):
        if isinstance(node, sp.Sum):
            level = min(positivity(node.function, facts), SEMIDEFINITE)
        else:
            terms = multiply_out(node.arg, keep_brackets=True).items()
            levels = [min(positivity(revealed(c), facts), _of_trace(w, facts)) for w, c in terms]
            level = min(levels, default=UNKNOWN) and max(levels)
        known += [(scalar(node), level == DEFINITE)] if level else []
    return Signs(facts.signs.known + known, facts.signs.nonzero) if known else facts.signs


@lru_cache(1024)
def can_divide_by(divisor: Any, facts: Facts) -> bool:
    """Whether the facts make a scalar non-zero, or a matrix invertible."""
    if not is_matrix(divisor):
        return _with_squares(divisor, facts).is_nonzero(scalar(divisor))
    if divisor in facts.invertible:
        return True
    if is_explicit(divisor):
        determinant = entries(sp.Determinant(divisor))
        return _known_invertible(divisor, facts) or can_divide_by(determinant, facts)
    terms = multiply_out(divisor, keep_brackets=True)
    for word, c in terms.items():
        splits = len(terms) == 1 and word != (divisor,) and all(map(is_square, word))
        if splits and all(can_divide_by(factor, facts) for factor in (revealed(c), *word)):
            return True
    if divisor.rows == 1 and can_divide_by(sp.Trace(divisor), facts):
        return True
    others = [b for pair in facts.equations for a, b in (pair, pair[::-1]) if a == divisor]
    return (
        positivity(divisor, facts) == DEFINITE
        or _known_invertible(divisor, facts)
        or any(b.is_MatMul and not divisor.is_MatMul and can_divide_by(b, facts) for b in others)
    )


@lru_cache(1024)
def _known_invertible(matrix: Any, facts: Facts) -> bool:
    """Whether M, or M beside an invertible matrix, is a multiple of one known to be invertible."""
    if isinstance(matrix, sp.Inverse):
        return True
    known = [m for m in facts.invertible if m.shape == matrix.shape]
    if matrix in known:
        return True
    known += [sp.Transpose(m) for m in known if m != m.T]
    zeros = matrix_zeros(facts, tidied=False)
    targets = [reduced(multiply_out(m), zeros, facts) for m in known] + [{(): sp.S.One}]
    sides = [*known, sp.Transpose(matrix)]
    products = [sp.MatMul(*pair) for m in sides for pair in ((m, matrix), (matrix, m))]
    for candidate in [matrix, *products]:
        terms = reduced(multiply_out(candidate), zeros, facts)
        for target in [target for target in targets if terms and target.keys() == terms.keys()]:
            first, *ratios = (terms[word] / target[word] for word in terms)
            if all(is_zero(r - first) for r in ratios) and facts.signs.is_nonzero(first):
                return True
    return False


@lru_cache(256)
def consistent(usable: tuple[Any, ...], setting: tuple[Any, ...]) -> Facts:
    """Read the facts. Anything follows from a contradiction, so look for one first."""
    facts = Facts(usable, setting)
    traces = [traced(a) - traced(b) for a, b in facts.equations if is_square(a)]
    lone = [side * t for t in traces if len(t.atoms(Unknown)) == 1 for side in (1, -1)]
    gaps = sp.Tuple(*lone, *(gap for gap, _ in facts.signs.known))
    signs = _with_squares(revealed(gaps), facts)
    if _scalars_clash(facts, signs, lone) or _matrices_clash(facts, signs):
        raise NotProved("The given facts contradict each other, or make a denominator zero.")
    for matrix in facts.invertible:
        if _lacks_rank(matrix, signs):
            raise NotProved(matrix, " is singular, so its inverse does not exist.")
    return facts


def _scalars_clash(facts: Facts, signs: Signs, traces: list[Any]) -> bool:
    """No signs meet the inequalities and the equations' traces, or the equations give 1 = 0."""
    return (
        any(is_zero(x) or not signs.of(x) for x in signs.nonzero)
        or not signs.allow([(gap, False) for gap in traces])
        or is_zero(sp.S.One, facts.scalar_zeros(), signs.nonzero)
    )


def _matrices_clash(facts: Facts, signs: Signs) -> bool:
    """The equations give I = 0, or make a matrix zero that is said not to be."""
    zeros = matrix_zeros(facts)
    for i, (terms, _) in enumerate(zeros if facts.equations else []):
        left = reduced(terms, zeros[:i] + zeros[i + 1 :], facts, 10)
        if list(left) == [()] and signs.is_nonzero(left[()]):
            return True
    tries = 60 if any(len(terms) == 1 for terms, _ in zeros) else 0  # some product is zero
    nonzero = facts.nonzero_matrices + facts.invertible
    return any(leftover(m, sp.ZeroMatrix(*m.shape), facts, tries) is None for m in nonzero)


def _lacks_rank(matrix: Any, signs: Signs) -> bool:
    """A product has at most the rank of its narrowest side, and a sum that of all its terms."""
    narrow = [
        [m.cols for m in word if signs.above(sp.S(matrix.rows - m.cols))]
        for word in multiply_out(matrix, keep_brackets=True)
    ]
    return all(narrow) and signs.above(matrix.rows - sp.Add(*(sides[0] for sides in narrow)))
