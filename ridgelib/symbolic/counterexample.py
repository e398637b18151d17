"""Look for small exact values that meet the facts and break a claim. To find none is no proof."""

import random
from contextlib import suppress
from typing import Any

import sympy as sp

from .clock import time_limit
from .kernel.facts import Facts, entries
from .kernel.reading import same_shape
from .language import difference, flat, indexes_in, is_matrix, larger_first, symbols_in
from .printing import Claim, joined
from .refusal import NotProved

#: The value of each symbol, and of the two sides.
Example = tuple[dict[Any, Any], tuple[Any, Any]]


class _Values(dict[Any, Any]):
    """Draws a value for each symbol when it is first asked for."""

    def __init__(self, known: dict[Any, Any], rng: random.Random, reach: int) -> None:
        super().__init__(known)
        self.rng, self.reach = rng, reach

    def of(self, expr: Any) -> Any:
        return entries(expr, self.__getitem__)

    def __missing__(self, symbol: Any) -> Any:
        rng, reach = self.rng, self.reach
        if is_matrix(symbol):
            rows, cols = map(self.of, symbol.shape)
            dense = sp.ImmutableMatrix(rows, cols, lambda *_: rng.choice([1, 2, 0, -1, reach]))
            order = rng.sample(range(max(rows, cols)), max(rows, cols))
            unit = sp.ImmutableMatrix(rows, cols, lambda i, j: int(order[i] == j))
            diagonal = dense.multiply_elementwise(sp.eye(rows, cols))
            symmetric = dense + dense.T if rows == cols else dense
            self[symbol] = rng.choice([dense, dense, unit, diagonal, symmetric])
        else:
            pool = [*map(sp.S, range(-reach, reach + 1))]
            pool += [sp.S(top) / reach for top in (1, -1)] + [sp.S(10) ** (reach - 3)] * (reach > 3)
            pool = [x for x in pool if not (symbol.is_integer and x > reach)]
            self[symbol] = rng.choice([x for x in pool if sp.check_assumptions(x, symbol)])
        return self[symbol]


def _reach(trial: int) -> int:
    """The largest size or entry. 1×1 matrices come first, since a reader can check those by eye."""
    return 1 if trial < 8 else 2 if trial < 12 else 2 + trial % 4


def _holds(relation: str, value: Any) -> Any:
    """Whether value = 0, ≠ 0, > 0 or ≥ 0. None if sympy cannot tell."""
    if relation == "=":
        return not any(flat(value))
    if relation == "!=":
        return any(x.is_zero is False for x in flat(value))
    if not is_matrix(value):
        return value.is_positive if relation == ">" else value.is_nonnegative
    definite = "is_positive_definite" if relation == ">" else "is_positive_semidefinite"
    return value == value.T and getattr(value, definite)


def _breaks(relation: str, sides: tuple[Any, Any]) -> bool:
    larger, smaller = larger_first(sides, relation)
    if not all(x.is_real for x in flat(larger) + flat(smaller)):
        return False
    if relation == "=":
        return _holds("!=", larger - smaller)
    return _holds(relation.replace("<", ">"), larger - smaller) is False


def find(written: tuple[Any, Any], relation: str, facts: Facts, trials: range) -> Example | None:
    """Values of the symbols and of the two sides, between which the relation fails."""
    left, right = same_shape(*map(facts.plain, written))
    both = sp.Tuple(*map(facts.worked_out, written))
    symbols = symbols_in(both) - indexes_in(both) - both.atoms(sp.IndexedBase)
    tests = [("=", difference(*pair)) for pair in facts.equations]
    tests += [(">" if strict else ">=", gap) for gap, strict in facts.gaps]
    tests += [("!=", x) for x in facts.nonzero + facts.nonzero_matrices]
    tests += [("!=", sp.Determinant(matrix)) for matrix in facts.invertible]
    with suppress(NotProved), time_limit(min(len(trials) / 40, 1)):
        for trial in trials:
            values = _Values({}, random.Random(trial), _reach(trial))
            # A singular matrix or an empty pool of values only spoils this trial.
            with suppress(ValueError, TypeError, IndexError, NotImplementedError, StopIteration):
                for test in tests:
                    tries = (_meeting(*test, values) for _ in range(12))
                    values = next(found for found in tries if found is not None)
                if _breaks(relation, sides := (values.of(left), values.of(right))):
                    shown = {symbol: values.of(facts.plain(symbol)) for symbol in symbols} | values
                    order = sorted(shown, key=lambda symbol: (not symbol.is_integer, str(symbol)))
                    return {symbol: shown[symbol] for symbol in order}, sides
    return None


def refusal(claim: Claim, left: Any, found: Example | None) -> NotProved:
    """The claim is false if there is an example, and undecided if not."""
    hint = ["\n\nLeft over: ", left] if claim.relation == "=" and len(str(left)) < 300 else []
    if not found:
        advice = ". No counterexample turned up, so try a smaller step, or give another fact."
        return NotProved("It could not be decided whether ", claim, advice, *hint, leftover=left)
    values, (a, b) = found
    listed = joined(", ", ([Claim(symbol, "=", value)] for symbol, value in values.items()))
    example = ["For ", *listed, ", the"] if values else ["The"]
    example += [" left side is ", a, " and the right side is ", b, ".", *hint]
    error = NotProved("It is false that ", claim, ".\n\n", *example, kind="false", leftover=left)
    error.counterexample, error.sides = found
    return error


def _meeting(relation: str, expr: Any, known: _Values) -> _Values | None:
    """Draw the symbols that are still free. For an equation, try solving for one of them."""
    values = _Values(known, known.rng, known.reach)
    with suppress(ValueError, IndexError):
        if not _holds(relation, values.of(expr)) and relation == "=":
            symbol = known.rng.choice([s for s in values if s not in known and s.is_Matrix])
            unknowns = sp.ImmutableMatrix(*values[symbol].shape, lambda *_: sp.Dummy())
            values[symbol] = unknowns
            [solution] = sp.linsolve([*map(sp.expand, values.of(expr))], *unknowns)
            solution = solution.subs(dict.fromkeys(unknowns, 1))
            values[symbol] = sp.ImmutableMatrix(*unknowns.shape, solution)
        return values if _holds(relation, values.of(expr)) else None
    return None
