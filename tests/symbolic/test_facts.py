"""Each kind of fact gives what it should, beside the nearest claim that it does not give."""

import pytest
import sympy as sp
from sympy import Eq, Ne

from ridgelib.symbolic import Derivation, E, Invertible, Noise, NotProved, verify
from ridgelib.symbolic.notation import I, k, lam

A, B, C = (sp.MatrixSymbol(name, k, k) for name in "ABC")
a, b, c = sp.symbols("a b c", real=True)
M = sp.ImmutableMatrix([[a, b], [b, c]])

#: An expression, what it equals, what it does not, and the facts.
CASES = {
    "unequal": (c, 0, 1, [Eq((a - b) * c, 0), Ne(a, b)]),
    "a denominator is not zero": (b / a, 0, 1, [Eq(a * b, 0)]),
    "entries": (b, 2, -2, [Eq(M, sp.Matrix([[1, 2], [2, 3]]))]),
    "a transposed fact": (B.T * A.T, C.T * C.T, C * C, [Eq(A * B, C * C)]),
    "a scaled inverse": (sp.Inverse(3 * A.inv()), A / 3, 3 * A, []),
    "a scaled identity": (sp.Inverse(3 * I), I / 3, 3 * I, []),
    "a multiple inside a trace": (sp.Trace(3 * A), 3 * sp.Trace(A), sp.Trace(A) / 3, []),
    "the trace of I": (sp.Trace(A + 3 * I), sp.Trace(A) + 3 * k, sp.Trace(A) + 3 / k, []),
    "a limit of equal degrees": (sp.Limit(a * lam / (1 + lam), lam, sp.oo), a, 0, []),
    "an explicit inverse": (
        sp.Inverse(sp.ImmutableMatrix([[1, 2], [3, 4]])),
        sp.Matrix([[-4, 2], [3, -1]]) / 2,
        sp.Matrix([[-4, 3], [2, -1]]) / 2,
        [],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_right_value_is_accepted_and_the_wrong_one_refused(name):
    expr, right, wrong, given = CASES[name]
    assert verify(expr, right, given).claim.rhs == right
    with pytest.raises(NotProved):
        verify(expr, wrong, given)


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        ((a * b, c, [Eq(a * b, a * b + 1, evaluate=False)]), "contradict"),
        ((a, 0, [Eq(a * b, 0)]), "Left over: a"),
        ((2 * sp.Trace(A), 0), r"Left over: 2\*Trace\(A\)"),
        ((sp.Limit(a + 1 / (1 + lam), lam, 1), a), "false"),
        ((b, c / a, [Eq(a, 0)]), "make a denominator zero"),
        ((1 / ((a + 1) ** 2 - a**2 - 2 * a - 1), 1), "make a denominator zero"),
        ((sp.Limit(a / lam, lam, 0), 0), "whether a parameter is zero"),
        ((sp.Limit(a * lam, lam, sp.oo), a * sp.oo), "not a finite real number"),
        ((E(sp.exp(a)), 1, [Noise(a, 1)]), "inside an inverse, a root or a function"),
        ((E(1 / (1 + a)), 1, [Noise(a, 1)]), "inside an inverse, a root or a function"),
        ((E(a**1.5), 1, [Noise(a, 1)]), "inside an inverse, a root or a function"),
    ],
)
def test_a_refusal_names_its_cause(claim, message):
    with pytest.raises(NotProved, match=message):
        verify(*claim)


def test_a_symbol_that_does_not_commute_is_refused():
    p, q = sp.symbols("p q", commutative=False)
    with pytest.raises(TypeError, match="MatrixSymbol"):
        verify(p * q, q * p)


@pytest.mark.parametrize("order", [1, -1])
def test_a_matrix_equal_to_an_invertible_product_is_invertible(order):
    invertible = [Invertible(B), Invertible(C)]
    assume = [Eq(*(A + I, B * C)[::order]), *invertible]
    assert Derivation(sp.Inverse(A + I), assume=assume).result.rhs.arg == A + I
    with pytest.raises(NotProved, match="divide by"):
        Derivation(sp.Inverse(A - I), assume=assume)
    with pytest.raises(NotProved, match="divide by"):
        Derivation(sp.Inverse(A + I), assume=assume[:2])
