"""Expressions of any size, multiplied out.

A *word* is a product of matrices in order, such as (Xᵀ, X, β), and the empty word is the identity.
Multiplied out, a matrix is a sum of words with scalar coefficients. In a scalar, each trace of a
word, sum of a product or entry of a matrix becomes one `Unknown`. This holds for every n and k.
"""

from collections.abc import Iterable
from functools import cache, reduce
from itertools import pairwise
from typing import Any

import sympy as sp
from sympy.matrices.expressions.matexpr import MatrixElement

from ..language import is_matrix, symbols_in
from ..refusal import NotProved

Word = tuple[sp.MatrixExpr, ...]
Terms = dict[Word, Any]


def collect(pairs: Iterable[tuple[Word, Any]]) -> Terms:
    """Add up the coefficients of equal words, and drop those that cancel."""
    totals: Terms = {}
    for word, coefficient in pairs:
        totals[word] = totals[word] + coefficient if word in totals else coefficient
    return {
        word: total
        for word, total in totals.items()
        if total is not sp.S.Zero and (isinstance(total, sp.Basic) or total)
    }


def times(left: Terms, right: Terms) -> Terms:
    return collect((u + v, a * b) for u, a in left.items() for v, b in right.items())


def minus(left: Terms, right: Terms) -> Terms:
    return collect([*left.items(), *((word, -c) for word, c in right.items())])


def transposed(terms: Terms) -> Terms:
    return {flip(word): c for word, c in terms.items()}


def flip(word: Word) -> Word:
    return tuple(map(_transposed_letter, reversed(word)))


def rotations(word: Word) -> list[Word]:
    return [word[i:] + word[:i] for i in range(len(word))]


@cache
def _transposed_letter(letter: sp.MatrixExpr) -> sp.MatrixExpr:
    if isinstance(letter, sp.Inverse):
        return sp.Inverse(as_matrix(transposed(multiply_out(letter.arg)), letter.shape))
    return letter.arg if isinstance(letter, sp.Transpose) else sp.Transpose(letter)


@cache
def multiply_out(expr: Any, keep_brackets: bool = False) -> Terms:
    if not is_matrix(expr):
        return collect([((), scalar(expr))])
    if isinstance(expr, sp.ZeroMatrix | sp.Identity):
        return {(): sp.S.One} if expr.is_Identity else {}
    if isinstance(expr, sp.OneMatrix):  # a column of ones times a row of ones
        column, row = ((sp.OneMatrix(side, 1),) if side != 1 else () for side in expr.shape)
        return {column + flip(row): sp.S.One}
    if isinstance(expr, sp.MatAdd):
        return collect(p for arg in expr.args for p in multiply_out(arg, keep_brackets).items())
    if isinstance(expr, sp.Transpose):
        return transposed(multiply_out(expr.arg, keep_brackets))
    if isinstance(expr, sp.MatPow) and expr.exp.is_Integer and expr.exp < 0:
        return reduce(times, [_inverted(expr.base)] * -expr.exp)
    if isinstance(expr, sp.MatMul) or (isinstance(expr, sp.MatPow) and expr.exp.is_Integer):
        factors = expr.args if isinstance(expr, sp.MatMul) else [expr.base] * expr.exp
        parts = [multiply_out(factor, keep_brackets) for factor in factors]
        if keep_brackets and sum(map(is_matrix, factors)) > 1:
            parts = [
                {(f,): sp.S.One} if len(p) > 1 else p for f, p in zip(factors, parts, strict=True)
            ]
        return reduce(times, parts, {(): sp.S.One})
    return {(expr,): sp.S.One}


def _inverted(matrix: sp.MatrixExpr) -> Terms:
    """An inverse is a new letter, once a scalar factor is taken out and a product reversed."""
    terms = collect((word, sp.cancel(c)) for word, c in multiply_out(matrix).items())
    if not terms:
        raise NotProved("A matrix that is inverted is zero, so it is singular.")
    if matrix.rows == 1:
        return {(): 1 / trace(terms, 1)}
    longest = max(terms, key=lambda word: min(size(word), size(flip(word))))
    scale = terms[longest] if len(terms) == 1 or terms[longest].is_zero is False else sp.S.One
    if len(terms) == 1 and all(letter.rows == letter.cols for letter in longest):
        undone = (
            multiply_out(m.arg) if isinstance(m, sp.Inverse) else {(sp.Inverse(m),): sp.S.One}
            for m in reversed(longest)
        )
        return reduce(times, undone, {(): 1 / scale})
    scaled = {word: sp.cancel(c / scale) for word, c in terms.items()}
    return {(sp.Inverse(as_matrix(scaled, matrix.shape)),): 1 / scale}


def product(word: Word) -> sp.MatrixExpr:
    return sp.MatMul(*word) if len(word) > 1 else word[0]


def as_matrix(terms: Terms, shape: tuple[Any, Any]) -> sp.MatrixExpr:
    """Write the terms as one expression, in a fixed order and with nothing cancelled."""
    products = []
    for word in sorted(terms, key=size):
        coefficient = () if terms[word] == 1 else (revealed(terms[word]),)
        products.append(product(coefficient + (word or (sp.Identity(shape[0]),))))
    return sp.MatAdd(*products) if products[1:] else [*products, sp.ZeroMatrix(*shape)][0]


@cache
def size(word: Word) -> tuple[Any, ...]:
    """Order words by length, then by spelling, with inverses last."""
    return len(word), *map(_spelling, word)


@cache
def _spelling(letter: sp.MatrixExpr) -> tuple[bool, str, str]:
    return isinstance(letter, sp.Inverse), str(letter), str(letter.shape)


class Unknown(sp.Dummy):
    """Stands for its `meaning`, so that sympy's scalar algebra cannot reach inside."""

    meaning: Any
    word: Word


@cache
def _unknown(meaning: Any, word: Word = ()) -> Unknown:
    real, square = is_real(meaning), len(word) % 2 == 0 and word == flip(word) != ()
    name = str(size(word) if word else meaning)  # only for a repeatable order
    unknown = Unknown(name, real=real or None, nonnegative=(real and square) or None)
    unknown.meaning, unknown.word = meaning, word
    return unknown


def is_real(expr: Any) -> bool:
    """Matrices and indexed symbols are real, but a root or a symbol not declared so may not be."""
    roots = [p for p in expr.atoms(sp.Pow, sp.MatPow) if not p.exp.is_integer]
    symbols = [s for s in symbols_in(expr) if isinstance(s, sp.Symbol)]
    return all(part.is_real for part in [*roots, *symbols, *expr.atoms(sp.Function)])


def revealed(expr: Any) -> Any:
    return expr.xreplace({unknown: unknown.meaning for unknown in expr.atoms(Unknown)})


@cache
def scalar(expr: Any) -> Any:
    if is_matrix(expr):
        raise NotProved("There is no rule for the matrix ", expr, " inside a sum or a function.")
    if isinstance(expr, sp.Trace):
        return trace(multiply_out(expr.arg), expr.arg.rows)
    if isinstance(expr, sp.Sum):
        return reduce(_total, expr.limits, scalar(expr.function))
    if isinstance(expr, MatrixElement):
        terms = multiply_out(expr.parent).items()
        return sp.Add(*(c * _entry(word, *expr.args[1:]) for word, c in terms))
    if isinstance(expr, sp.Determinant):
        return _unknown(sp.Determinant(as_matrix(multiply_out(expr.arg), expr.arg.shape)))
    if isinstance(expr, sp.Indexed | sp.Product):
        return _unknown(expr)
    return expr.func(*map(scalar, expr.args)) if expr.args else expr


def trace(terms: Terms, rows: Any) -> Any:
    return sp.Add(*(c * (_trace_of(word) if word else rows) for word, c in terms.items()))


def _trace_of(word: Word) -> Any:
    """A trace survives rotation and transposition, and splits into any numbers that it holds."""
    cuts = [i for i, letter in enumerate(word) if letter.rows == 1]
    if len(cuts) > 1:
        pieces = pairwise([*cuts, cuts[0] + len(word)])
        return sp.Mul(*(_trace_of((word + word)[start:stop]) for start, stop in pieces))
    word = min(rotations(word) + rotations(flip(word)), key=lambda w: (w[0].rows != 1, size(w)))
    if isinstance(word[-1], sp.OneMatrix) and word == (*flip(word[-1:]), word[-1]):
        return word[-1].rows
    return _unknown(sp.Trace(product(word)), word)


def _entry(word: Word, row: Any, column: Any) -> Any:
    if not word:
        return sp.KroneckerDelta(row, column)
    if word[0].rows == word[-1].cols == 1:
        return _trace_of(word)
    return _unknown(MatrixElement(product(word), row, column))


def _total(summand: Any, limits: sp.Tuple) -> Any:
    """A sum is linear, and its index has no name. `Facts` checks that it has no negative length."""
    index, first, last = limits
    count, total = last - first + 1, sp.S.Zero
    for term in sp.Add.make_args(sp.expand(summand)):
        moving = [u for u in term.atoms(Unknown) if u.meaning.has(index)]
        constant, varying = sp.factor(term).as_independent(index, *moving, as_Add=False)
        varying = revealed(varying)
        fresh = _index(len(varying.atoms(sp.Sum)))
        renamed = sp.Sum(varying.xreplace({index: fresh + first - 1}), (fresh, 1, count))
        joined = _row_times_column(varying, index, count) if first == 0 else None
        total += constant * (count if varying == 1 else joined or _unknown(renamed))
    return total


@cache
def _index(depth: int) -> sp.Dummy:
    return sp.Dummy("i" + "'" * depth, integer=True, positive=True)


def _row_times_column(term: Any, index: sp.Symbol, count: Any) -> Any:
    """Σᵢ M[a, i] N[i, b] is (MN)[a, b], which is how sympy writes an entry of a product."""
    pair = [term.base] * 2 if term.is_Pow and term.exp == 2 else sp.Mul.make_args(term)
    if len(pair) != 2 or not all(isinstance(entry, MatrixElement) for entry in pair):
        return None
    rows = [e.args if e.j == index else (sp.Transpose(e.parent), e.j, e.i) for e in pair]
    if any(i != index or m.cols != count or sp.Tuple(m, a).has(index) for m, a, i in rows):
        return None
    (left, a, _), (right, b, _) = rows
    return scalar(MatrixElement(sp.MatMul(left, sp.Transpose(right)), a, b))
