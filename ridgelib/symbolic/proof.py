"""Establish one equality or inequality, or say why not."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import sympy as sp

from . import counterexample
from .clock import time_limit
from .kernel.equality import leftover
from .kernel.facts import Facts, is_explicit, is_square, matrices_in
from .kernel.positivity import SEMIDEFINITE, can_divide_by, consistent, positivity
from .kernel.reading import check_names, divisors, exact, misfit, same_shape
from .kernel.words import scalar
from .language import (
    Invertible,
    Noise,
    PositiveDefinite,
    difference,
    formulas,
    indexes_in,
    is_matrix,
    symbols_in,
)
from .output import Output
from .printing import Claim, in_markdown
from .refusal import NotProved

#: How many consequences of the facts to try before looking for a counterexample, and after.
QUICK, THOROUGH = 200, 2000
FIXED_SIZE = "Checked symbolically at a fixed size"


@dataclass(frozen=True, repr=False)
class Proof(Output):
    """An equality that `verify` established, and how far it reaches.

    Attributes
    ----------
    claim : sympy.Eq
    scope : str
        Whether the claim was proved for every size or checked at a fixed one.
    divisors : tuple
        The matrices and scalars that must be invertible for the claim to hold.

    Examples
    --------
    >>> from ridgelib.symbolic.notation import X, y, beta
    >>> verify(y.T * X * beta, beta.T * X.T * y).scope
    'Proved for all n and k'
    """

    claim: sp.Eq
    scope: str
    divisors: tuple[Any, ...]
    given: tuple[Any, ...]

    def _parts(self) -> list[Any]:
        conditions = [in_words(fact) for fact in (*self.given, *map(nonzero, self.divisors))]
        conditions += declared(self.claim, *self.given) + held_fixed([self.claim], self.given)
        proviso = [part for condition in conditions for part in (" and ", *condition)]
        return [
            f"{self.scope}: ",
            self.claim,
            *[", provided that "][: len(proviso)],
            *proviso[1:],
            ".",
        ]

    def __repr__(self) -> str:
        return "".join(map(str, self._parts()))

    def as_data(self) -> dict[str, Any]:
        status = "fixed-size" if self.scope == FIXED_SIZE else "proved"
        return {
            "version": 1,
            "type": "proof",
            "status": status,
            "markdown": in_markdown(*self._parts()),
        }


def verify(lhs: Any, rhs: Any, given: Iterable[Any] = ()) -> Proof:
    r"""Establish that ``lhs = rhs`` wherever both sides are defined and the given facts hold.

    No number is ever tried in place of a symbol, except to show that a claim is false. Inverses
    and denominators are taken to exist, and the result lists them; a `Derivation` goes further,
    and refuses any that its assumptions do not cover.

    Parameters
    ----------
    lhs, rhs : sympy expressions
        Scalars, explicit matrices, or matrix expressions of symbolic size.
    given : list
        Facts: sympy ``Eq``, ``Ne`` and inequalities, `Invertible`, `PositiveDefinite` and `Noise`.

    Raises
    ------
    NotProved
        If the sizes do not fit, the claim is false, or it could not be decided.

    Examples
    --------
    >>> from ridgelib.symbolic.notation import X, y, I, lam
    >>> ridge = (X.T * X + lam * I).inv() * X.T * y
    >>> verify(ridge, X.T * y / (1 + lam), given=[sp.Eq(X.T * X, I)]).scope
    'Proved for all n and k'
    """
    given = tuple(given) if isinstance(given, Iterable) else (given,)
    with time_limit():
        needed = establish(lhs, "=", rhs, given)
    needed += [fact.matrix for fact in given if isinstance(fact, Invertible)]
    stated = tuple(f for f in given if f is not sp.true and not isinstance(f, Invertible))
    claim = sp.Eq(lhs, rhs, evaluate=False)
    return Proof(claim, scope([claim], given), tuple(dict.fromkeys(needed)), stated)


def establish(
    lhs: Any, relation: str, rhs: Any, given: tuple[Any, ...], derived: tuple[Any, ...] = ()
) -> list[Any]:
    """Prove the claim or raise `NotProved`. Return the divisors, which were taken to exist."""
    written = same_shape(exact(lhs), exact(rhs))
    facts = consistent(given, derived)
    check_names(*written, *given, *derived)
    needed = needed_by([*written, *given], facts)
    new = [divisor for divisor in needed if not _evident(facts.plain(divisor), facts)]
    facts = consistent(given, (*derived, *map(nonzero, new)))
    sides, claim = same_shape(*map(facts.plain, written)), Claim(lhs, relation, rhs)
    if relation == "=":
        left = leftover(*sides, facts, QUICK)
    else:
        if not is_square(sides[0]):
            raise misfit("it cannot be positive or negative", written[0])
        gap = difference(*sides[:: 1 if ">" in relation else -1])
        left = None if positivity(gap, facts) >= SEMIDEFINITE + ("=" not in relation) else gap
    if left is None:
        return needed
    both = sp.Tuple(*map(facts.worked_out, written))
    free = symbols_in(both) - indexes_in(both) - both.atoms(sp.IndexedBase)
    found = counterexample.find(sides, relation, facts, free, range(6))
    with suppress(NotProved), time_limit(3):
        if not found and relation == "=" and leftover(*sides, facts, THOROUGH) is None:
            return needed
    found = found or counterexample.find(sides, relation, facts, free, range(6, 60))
    hint = ["\n\nLeft over: ", left] if relation == "=" and len(str(left)) < 300 else []
    if not found:
        advice = ". No counterexample turned up, so try a smaller step, or give another fact."
        raise NotProved("It could not be decided whether ", claim, advice, *hint, leftover=left)
    values, (a, b) = found
    listed = [
        part for symbol, value in values.items() for part in (", ", Claim(symbol, "=", value))
    ]
    example = ["For ", *listed[1:], ", the"] if values else ["The"]
    example += [" left side is ", a, " and the right side is ", b, "."]
    error = NotProved(
        "It is false that ", claim, ".\n\n", *example, *hint, kind="false", leftover=left
    )
    error.counterexample, error.sides = found
    raise error


def _evident(divisor: Any, facts: Facts) -> bool:
    """Whether there is nothing to gain by adding the fact that this can be divided by."""
    if is_matrix(divisor):
        return not is_explicit(divisor) and can_divide_by(divisor, facts)
    return facts.signs.is_nonzero(scalar(divisor))


def needed_by(items: list[Any], facts: Facts) -> list[Any]:
    """What must be invertible for these to be defined, before and after any calculus."""
    sides = [
        s
        for f in formulas(*items)
        for s in (f.args if f.is_Relational else [f])
        if f is not sp.true
    ]
    return divisors(sp.Tuple(*map(exact, sides), *map(facts.worked_out, sides)))


def nonzero(divisor: Any) -> Any:
    return Invertible(divisor) if is_matrix(divisor) else sp.Ne(divisor, 0, evaluate=False)


def scope(claims: Iterable[Any], given: Iterable[Any]) -> str:
    """How general a result is, judging by the sizes in it."""
    everything = formulas(*claims, *given)
    sizes = {sp.S(side) for matrix in matrices_in(everything) for side in matrix.shape}
    sizes |= {
        b - a + 1 for total in everything.atoms(sp.Sum, sp.Product) for _, a, b in total.limits
    }
    pinned = [f.free_symbols for f in given if isinstance(f, sp.Eq) and not matrices_in(f)]
    if any((size.is_Integer and size > 1) or {size} in pinned for size in sizes):
        return FIXED_SIZE
    names = sorted(map(str, sp.Tuple(*sizes).free_symbols), key=lambda s: (s != "n", s))
    listed = " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
    return f"Proved for all {listed or 'values of the symbols'}"


def in_words(fact: Any) -> list[Any]:
    if isinstance(fact, Noise):
        kind = (
            " is normal, with mean 0 and variance " if fact.normal else " has mean 0 and variance "
        )
        return [fact.symbol, kind, fact.matrix]
    if isinstance(fact, Invertible):
        return [fact.matrix, " is invertible", f" ({fact.because})" if fact.because else ""]
    if isinstance(fact, sp.Basic):
        return [fact]
    return [
        fact.matrix,
        f" is positive {'' if isinstance(fact, PositiveDefinite) else 'semi'}definite",
    ]


def declared(*items: Any) -> list[list[Any]]:
    """A property declared on a symbol is an assumption like any other, so results show it."""
    signs = {
        "positive": ">",
        "negative": "<",
        "zero": "==",
        "nonnegative": ">=",
        "nonpositive": "<=",
        "nonzero": "!=",
    }
    conditions: list[list[Any]] = []
    everything = formulas(*items)
    for symbol in sorted(symbols_in(everything) - indexes_in(everything), key=str):
        has = symbol.assumptions0.get
        sign = [kind for kind in signs if has(kind)][:1]
        kinds = (
            "prime",
            "composite",
            "even",
            "odd",
            "integer",
            "rational",
            "irrational",
            "noninteger",
        )
        if kind := [kind for kind in kinds if has(kind)][:1]:
            words = " ".join(sign + kind + ["number"] * (kind != ["integer"]))
            conditions.append([symbol, f" is {'an' if words[0] in 'eio' else 'a'} {words}"])
        elif sign:
            conditions.append([sp.Rel(symbol, 0, signs[sign[0]], evaluate=False)])
    return conditions


def held_fixed(claims: Iterable[Any], given: Iterable[Any]) -> list[list[Any]]:
    """Say which symbols are not random: all those that no definition ties to a noise."""
    random = {fact.symbol for fact in given if isinstance(fact, Noise)}
    if not random:
        return []
    start = ["the noises are independent, and "] * (len(random) > 1)
    defined = {side for f in given if isinstance(f, sp.Eq) for side in f.args if side.is_symbol}
    fixed = sorted(symbols_in(formulas(*claims, *given)) - random - defined, key=str)
    listed = [part for symbol in fixed for part in (", ", symbol)][1:]
    return (
        [[*start, *listed, " are not random" if fixed[1:] else " is not random"]] if fixed else []
    )
