"""Say what a result rests on, and how far it reaches."""

from collections.abc import Iterable
from typing import Any

import sympy as sp

from .kernel.facts import matrices_in
from .language import Invertible, Noise, PositiveDefinite, formulas, indexes_in, symbols_in
from .printing import Phrase, joined

FIXED_SIZE = "Checked symbolically at a fixed size"
#: What sympy lets a symbol declare. The first that holds is the one to show.
SIGNS = {"positive": ">", "negative": "<", "zero": "=="}
SIGNS |= {"nonnegative": ">=", "nonpositive": "<=", "nonzero": "!="}
KINDS = ("prime", "composite", "even", "odd", "integer", "rational", "irrational", "noninteger")


def scope(claims: Iterable[Any], given: Iterable[Any]) -> str:
    """How general a result is, judging by the sizes in it."""
    everything = formulas(*claims, *given)
    ranges = [limits for total in everything.atoms(sp.Sum, sp.Product) for limits in total.limits]
    sizes = {sp.S(side) for matrix in matrices_in(everything) for side in matrix.shape}
    sizes |= {last - first + 1 for _, first, last in ranges}
    pinned = [f.free_symbols for f in given if isinstance(f, sp.Eq) and not matrices_in(f)]
    if any((size.is_Integer and size > 1) or {size} in pinned for size in sizes):
        return FIXED_SIZE
    names = sorted(map(str, sp.Tuple(*sizes).free_symbols), key=lambda s: (s != "n", s))
    listed = " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
    return f"Proved for all {listed or 'values of the symbols'}"


def in_words(fact: Any) -> Phrase:
    if isinstance(fact, sp.Basic):
        return [fact]
    if isinstance(fact, Noise):
        verb = "is normal, with" if fact.normal else "has"
        return [fact.symbol, f" {verb} mean 0 and variance ", fact.matrix]
    if isinstance(fact, Invertible):
        return [fact.matrix, " is invertible", f" ({fact.because})" if fact.because else ""]
    semi = "" if isinstance(fact, PositiveDefinite) else "semi"
    return [fact.matrix, f" is positive {semi}definite"]


def declared(*items: Any) -> list[Phrase]:
    """A property declared on a symbol is an assumption like any other, so results show it."""
    everything, conditions = formulas(*items), []
    for symbol in sorted(symbols_in(everything) - indexes_in(everything), key=str):
        sign, kind = (next(filter(symbol.assumptions0.get, some), "") for some in (SIGNS, KINDS))
        if kind:
            words = f"{sign} {kind}{'' if kind == 'integer' else ' number'}".strip()
            conditions.append([symbol, f" is {'an' if words[0] in 'eio' else 'a'} {words}"])
        elif sign:
            conditions.append([sp.Rel(symbol, 0, SIGNS[sign], evaluate=False)])
    return conditions


def held_fixed(claims: Iterable[Any], given: Iterable[Any]) -> list[Phrase]:
    """Say which symbols are not random: all those that no definition ties to a noise."""
    random = {fact.symbol for fact in given if isinstance(fact, Noise)}
    defined = {side for f in given if isinstance(f, sp.Eq) for side in f.args if side.is_symbol}
    fixed = sorted(symbols_in(formulas(*claims, *given)) - random - defined, key=str)
    if not (random and fixed):
        return []
    opening = "the noises are independent, and " if len(random) > 1 else ""
    verb = "are" if len(fixed) > 1 else "is"
    return [[opening, *joined(", ", ([symbol] for symbol in fixed)), f" {verb} not random"]]
