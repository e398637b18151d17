"""Cancel a sum of words against sums that are known to be zero.

If F = 0, then u·F·v = 0 for any words u and v. Subtracting multiples of such products never changes
the value of a sum, so one that cancels to nothing was zero. `search` picks among them by number.
"""

import itertools
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

import sympy as sp
from sympy.polys.fields import sfield

from .words import (
    Terms,
    Unknown,
    collect,
    flip,
    minus,
    multiply_out,
    rotations,
    size,
    times,
    transposed,
)

#: Terms that add up to the zero matrix, and the number of rows of that matrix.
Zero = tuple[Terms, Any]
#: Terms again, with numbers for letters and a field of fractions for scalars. Both are far quicker.
Row = dict[tuple[int, ...], Any]


def longest(words: Iterable[tuple[int, ...]]) -> tuple[int, ...]:
    return max(words, key=lambda word: (len(word), word))


class Elimination:
    """Gaussian elimination on words. With `in_trace`, each word stands for its trace."""

    def __init__(
        self, target: Terms, zeros: list[Zero], is_nonzero: Callable[[Any], bool], in_trace: bool
    ) -> None:
        zeros = zeros + _definitions([target, *(terms for terms, _ in zeros)])
        zeros += [(transposed(t), next((w[-1].cols for w in t if w), rows)) for t, rows in zeros]
        sums = [target, *(terms for terms, _ in zeros)]
        letters = {m for terms in sums for word in terms for m in word + flip(word)}
        self._letters = sorted(letters, key=lambda letter: size((letter,)))
        code = {letter: i for i, letter in enumerate(self._letters)}
        self._flipped = [code[flip((letter,))[0]] for letter in self._letters]
        sizes = {sp.S(side) for m in letters for side in m.shape} | {sp.S(r) for _, r in zeros}
        number = _fractions(frozenset({sp.S.One, *sizes, *(c for t in sums for c in t.values())}))
        # Sizes are numbered too, with 0 for a size of 1.
        side = {length: i for i, length in enumerate([sp.S.One, *sizes - {1}])}
        self._sizes = [number[length] for length in side]
        self._shapes = [(side[m.rows], side[m.cols]) for m in self._letters]
        self._one, self._in_trace = number[sp.S.One], in_trace
        self.left, *rows = (
            collect((tuple(code[m] for m in word), number[c]) for word, c in terms.items())
            for terms in sums
        )
        self.zeros: dict[tuple[tuple[int, ...], int], list[Row]] = {}
        for row, (_, height) in zip(rows, zeros, strict=True):
            for word in row:
                found = self.zeros.setdefault((word, side[height]), [])
                found += [row] * (row not in found)
        self._offered: list[Row] = []
        self._rules: dict[tuple[int, ...], Row] = {}
        self._may_divide_by = cache(lambda c: is_nonzero(c.as_expr()))

    def remainder(self) -> Terms:
        return {tuple(self._letters[i] for i in w): c.as_expr() for w, c in self.left.items()}

    def offers(self, word: tuple[int, ...]) -> Iterator[tuple[int, list[tuple[int, ...]]]]:
        """A number for each consequence, to give to `use`, and the words in it."""
        for zero in self._consequences(word):
            self._offered.append(zero)
            yield len(self._offered) - 1, list(zero)

    def _consequences(self, word: tuple[int, ...]) -> Iterator[Row]:
        """Sums that are known to be zero and have `word` as one of their terms."""
        sides = [self._shapes[i][0] for i in word] + [self._shapes[i][1] for i in word[-1:]]
        mirror = tuple(self._flipped[i] for i in word)
        equal = [*rotations(word), mirror[::-1]] if self._in_trace else []
        for start, stop in itertools.combinations_with_replacement(range(len(sides)), 2):
            before, part, after = word[:start], word[start:stop], word[stop:]
            if sides[start] == sides[stop] == 0:  # a 1×1 matrix is its own transpose
                equal.append(before + mirror[start:stop][::-1] + after)
            for zero in self.zeros.get((part, sides[start]), []):
                row = {before + w + after: c for w, c in zero.items()}
                if self._in_trace and () in row:  # the trace of I is its number of rows
                    row[()] *= self._sizes[sides[start]]
                yield row
        yield from ({word: self._one, other: -self._one} for other in equal if other != word)

    def use(self, offer: int) -> None:
        """Solve one of the `offers` for its longest word, and remove that from `left`."""
        if not (zero := self._reduced(self._offered[offer])):
            return
        pivot = zero[word := longest(zero)]
        if self._may_divide_by(pivot.numer):
            self._rules[word] = {w: c if pivot == 1 else c / pivot for w, c in zero.items()}
        elif word in self.left and self._may_divide_by((ratio := self.left[word] / pivot).denom):
            self.left = minus(self.left, times({(): ratio}, zero))
        self.left = self._reduced(self.left)

    def _reduced(self, row: Row) -> Row:
        while known := [word for word in row if word in self._rules]:
            row = dict(row)
            c = row.pop(word := longest(known))
            rest = (
                (w, -c if d == 1 else -c * d) for w, d in self._rules[word].items() if w != word
            )
            row = collect([*row.items(), *rest])
        return row


@lru_cache(256)
def _fractions(scalars: frozenset[Any]) -> dict[Any, Any]:
    return dict(zip(scalars, sfield(list(scalars))[1], strict=True))


def _definitions(sums: list[Terms]) -> list[Zero]:
    """MM⁻¹ = M⁻¹M = I, 1ᵀ1 = n, and a 1×1 matrix is its trace, for those that appear."""
    zeros: list[Zero] = []
    for letter in dict.fromkeys(m for terms in sums for word in terms for m in word):
        if isinstance(letter, sp.Inverse):
            matrix, inverse = multiply_out(letter.arg), {(letter,): sp.S.One}
            zeros += _definitions([matrix])
            for product in (times(matrix, inverse), times(inverse, matrix)):
                zeros.append((minus(product, {(): sp.S.One}), letter.rows))
        if isinstance(letter, sp.OneMatrix):
            zeros.append(({(*flip((letter,)), letter): sp.S.One, (): -letter.rows}, 1))
    for u in sorted({u for t in sums for c in t.values() for u in c.atoms(Unknown)}, key=str):
        if u.word and u.word[0].rows == 1:
            zeros += [({u.word: sp.S.One, (): -u}, 1), *_definitions([{u.word: sp.S.One}])]
    return zeros
