"""Establish one equality or inequality, or say why not."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import sympy as sp

from . import counterexample
from .clock import time_limit
from .conditions import FIXED_SIZE, declared, held_fixed, in_words, scope
from .kernel.equality import leftover
from .kernel.facts import Facts, is_explicit, is_square
from .kernel.positivity import DEFINITE, SEMIDEFINITE, can_divide_by, consistent, positivity
from .kernel.reading import check_names, divisors, exact, misfit, same_shape
from .kernel.words import scalar
from .language import Invertible, Operation, difference, formulas, is_matrix, larger_first
from .output import Output
from .printing import Claim, Phrase, in_markdown, joined
from .refusal import NotProved

#: How many consequences of the facts to try before looking for a counterexample, and after.
QUICK, THOROUGH = 200, 2000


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

    def _phrase(self) -> Phrase:
        conditions = [in_words(fact) for fact in (*self.given, *map(nonzero, self.divisors))]
        conditions += declared(self.claim, *self.given) + held_fixed([self.claim], self.given)
        proviso = [", provided that ", *joined(" and ", conditions)] if conditions else []
        return [f"{self.scope}: ", self.claim, *proviso, "."]

    def __repr__(self) -> str:
        return "".join(map(str, self._phrase()))

    def _fields(self) -> dict[str, Any]:
        status = "fixed-size" if self.scope == FIXED_SIZE else "proved"
        return {"type": "proof", "status": status, "markdown": in_markdown(*self._phrase())}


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
        needed = establish(lhs, "=", rhs, given, given)
    needed += [fact.matrix for fact in given if isinstance(fact, Invertible)]
    stated = tuple(f for f in given if f is not sp.true and not isinstance(f, Invertible))
    claim = sp.Eq(lhs, rhs, evaluate=False)
    return Proof(claim, scope([claim], given), tuple(dict.fromkeys(needed)), stated)


def establish(
    lhs: Any, relation: str, rhs: Any, given: tuple[Any, ...], setting: tuple[Any, ...]
) -> list[Any]:
    """Prove the claim or raise `NotProved`. Return the divisors, which were taken to exist."""
    written = same_shape(exact(lhs), exact(rhs))
    facts = consistent(given, setting)
    check_names(*written, *given)
    needed = needed_by([*written, *(fact for fact in given if fact in setting)], facts)
    new = [divisor for divisor in needed if not _evident(facts.plain(divisor), facts)]
    facts = consistent((*given, *map(nonzero, new)), setting)
    sides = same_shape(*map(facts.plain, written))
    if relation != "=" and not is_square(sides[0]):
        raise misfit("it cannot be positive or negative", written[0])
    if (left := _unproved(sides, relation, facts, QUICK)) is None:
        return needed
    # Most false claims fail on the first few trials, which cost far less than a thorough search.
    found = counterexample.find(written, relation, facts, range(14))
    with suppress(NotProved), time_limit(3):
        if not found and _unproved(sides, relation, facts, THOROUGH) is None:
            return needed
    found = found or counterexample.find(written, relation, facts, range(14, 68))
    raise counterexample.refusal(Claim(lhs, relation, rhs), left, found)


def _unproved(sides: tuple[Any, Any], relation: str, facts: Facts, tries: int) -> Any:
    """None if the relation is proved, and otherwise the difference that remains."""
    if relation == "=":
        return leftover(*sides, facts, tries)
    gap = difference(*larger_first(sides, relation))
    enough = SEMIDEFINITE if "=" in relation else DEFINITE
    return None if positivity(gap, facts) >= enough else gap


def _evident(divisor: Any, facts: Facts) -> bool:
    """Whether there is nothing to gain by adding the fact that this can be divided by."""
    if is_matrix(divisor):
        return not is_explicit(divisor) and can_divide_by(divisor, facts)
    return facts.signs.is_nonzero(scalar(divisor))


def _sides(items: Iterable[Any]) -> list[Any]:
    stated = [f for f in formulas(*items) if f is not sp.true]
    return [exact(side) for f in stated for side in (f.args if f.is_Relational else [f])]


def needed_by(items: list[Any], facts: Facts) -> list[Any]:
    """What must be invertible for these to be defined, before and after any calculus."""
    sides = _sides(items)
    return divisors(sp.Tuple(*sides, *map(facts.worked_out, sides)))


def check_meaning(items: Iterable[Any], old: tuple[Any, ...], new: tuple[Any, ...]) -> None:
    """∂(ab)/∂a is b until b is defined as a², so a new setting must leave such values alone."""
    for side in [side for side in _sides(items) if side.has(Operation, sp.Limit)]:
        before, after = consistent(old, old), consistent(new, new)
        values = same_shape(*(after.plain(facts.worked_out(side)) for facts in (before, after)))
        if values[0] != values[1] and leftover(*values, after, QUICK) is not None:
            advice = "Give both derivations the same definitions and noise."
            raise NotProved("Citing would change what ", side, " means. ", advice)


def nonzero(divisor: Any) -> Any:
    return Invertible(divisor) if is_matrix(divisor) else sp.Ne(divisor, 0, evaluate=False)
