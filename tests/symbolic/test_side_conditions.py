"""The kernel's rules in pairs: a claim that passes, and a neighbour that must be refused."""

import pytest
import sympy as sp
from sympy import Eq, Inverse, Limit, MatMul, Ne, Sum, Trace
from sympy.matrices.expressions.matexpr import MatrixElement

from ridgelib.symbolic import (
    Derivation,
    Derivative,
    E,
    Invertible,
    Noise,
    NotProved,
    PositiveDefinite,
    PositiveSemidefinite,
    Scalar,
    Var,
    verify,
)
from ridgelib.symbolic.kernel import equality
from ridgelib.symbolic.notation import I, X, eps, k, lam, n, sigma, zero

a, b, c, z, w = sp.symbols("a b c z w", real=True)
i, j = sp.symbols("i j", integer=True)
tau, count = sp.Symbol("tau", positive=True), sp.Symbol("m", integer=True, positive=True)
unreal, x = sp.Symbol("q"), sp.IndexedBase("x")  # q may be complex
B, C = (sp.MatrixSymbol(name, k, k) for name in "BC")
u, v = (sp.MatrixSymbol(name, k, 1) for name in "uv")
half, M = sp.S.Half, sp.ImmutableMatrix([[a, b], [b, c]])
S, T, pair = sp.MatrixSymbol("S", 2, 2), sp.MatrixSymbol("T", 3, 2), sp.MatrixSymbol("p", 2, 1)
A, ones = X.T * X + lam * I, sp.OneMatrix(k, 1)
normal = Noise(z, 1, normal=True)


def equal(lhs, rhs, *given):
    return lambda: verify(lhs, rhs, given)


def bound(expr, relation, *assume):
    return lambda: Derivation(expr, assume=assume, assume_defined=True).bound(relation, 0, "")


def defined(expr, *assume):
    return lambda: Derivation(expr, assume=assume)


def over_columns(term, last=k - 1):
    return Sum(term, (i, 0, last))


def square_completed(constant, relation):
    completed = Derivation(a**2 - 2 * a + constant).step((a - 1) ** 2 + constant - 1, "")
    return completed.bound(relation, 0, "")


CALCULUS = {
    "a variable is no whole number": (
        equal(Derivative(a * n, a), n),
        equal(Derivative(a * n, n), a),
    ),
    "a variable is one symbol": (
        equal(Derivative(a**2, a), 2 * a),
        equal(Derivative(a**3, a**2), 0),
    ),
    "a root is smooth above zero": (
        equal(Derivative(sp.sqrt(a), a), 1 / (2 * sp.sqrt(a)), a > 0),
        equal(Derivative(sp.sqrt(a), a), 1 / (2 * sp.sqrt(a))),
    ),
    "sin is smooth, and log only above zero": (
        equal(Derivative(sp.sin(a), a), sp.cos(a)),
        equal(Derivative(sp.log(a), a), 1 / a),
    ),
    "a matrix power is whole": (
        equal(Derivative((lam * B) ** 2, lam), 2 * lam * B**2),
        equal(Derivative(sp.MatPow(B + lam * C, half), lam), C),
    ),
    "a spare term is positive": (
        equal(Derivative(a * b, a), b, Eq(2 * b, a + tau)),
        equal(Derivative(a * b, a), b, Eq(2 * b, 3 * a + sp.Symbol("g", zero=True))),
    ),
    "a spare term is not in the function": (
        equal(Derivative(a * b, a), b, Eq(2 * b, a + tau)),
        equal(Derivative(a * b * tau, a), b * tau, Eq(2 * b, a + tau)),
    ),
    "a spare term does not define the variable": (
        equal(Derivative(b, b), 1, Eq(a, b + tau)),
        equal(Derivative(a * b, a), b, Eq(a, b + tau)),
    ),
    "a definition does not mention itself": (
        equal(Derivative(2 * b, a), 2, Eq(b, a + 1)),
        equal(Derivative(2 * b, a), 2, Eq(b, a + b**3)),
    ),
    "a limit's point is fixed": (
        equal(Limit(a * b, a, c), b * c),
        equal(Limit(a * b, a, c), b * a, Eq(c, 2 * a)),
    ),
    "a limit does not hold a trace fixed": (
        equal(Limit((a + 1) ** 2 / a - a - 2 - 1 / a, a, 0), 0),
        equal(Limit(lam * Trace((B + lam * I).inv()), lam, 0), 0),
    ),
    "noise is at most squared": (
        equal(E((a + z) ** 2), a**2 + 1, Noise(z, 1)),
        equal(E(z**4), 6 * z**2, Noise(z, 1)),
    ),
    "noise is in no denominator": (
        equal(E(z / (1 + lam)), 0, Noise(z, 1)),
        equal(E(Scalar(eps.T * eps) ** -1), 0, Noise(eps, 1)),
    ),
    "noise is in no function": (
        equal(E(sp.exp(a) * z), 0, Noise(z, 1)),
        equal(E(sp.exp(z)), 1 + half, Noise(z, 1)),
    ),
    "the normal formula is for one noise": (
        equal(Var(z**2), 2, normal),
        equal(Var(z + w), 1, normal, Noise(w, 1)),
    ),
    "the normal formula is for a number": (
        equal(Var(X.T * eps), sigma**2 * X.T * X, Noise(eps, sigma**2, normal=True)),
        equal(Var(eps), n * sp.Identity(n), Noise(eps, 1, normal=True)),
    ),
    "a column by a column, at a fixed size": (
        equal(Derivative(T * pair, pair), T.T),
        equal(Derivative(S * pair, pair), S),
    ),
    "a root is smooth at the point": (
        equal(Derivative(sp.sqrt(a), a, at=lam), 1 / (2 * sp.sqrt(lam))),
        equal(Derivative(sp.sqrt(a), a, at=b), 1 / (2 * sp.sqrt(b)), a > 0),
    ),
    "a function has a stated slope": (
        equal(Derivative(sp.log(lam), lam), 1 / lam),
        equal(Derivative(lam**a * sp.floor(lam), lam), 0),
    ),
    "a variance is of a column": (
        equal(Var(z * u), u * u.T, Noise(z, 1)),
        equal(Var(z * B), B * B.T, Noise(z, 1)),
    ),
}

ALGEBRA = {
    "an entry of I": (
        equal(MatrixElement(B + I, 0, 0), B[0, 0] + 1),
        equal(MatrixElement(B + I, i, j), B[i, j] + 1),
    ),
    "a row times a column runs to the end": (
        equal(over_columns(u[i, 0] * v[i, 0]), u.T * v),
        equal(over_columns(u[i, 0] * v[i, 0], n - 1), u.T * v),
    ),
    "a row times a column has two factors": (
        equal(over_columns(u[i, 0] ** 2), u.T * u),
        equal(over_columns(u[i, 0] ** 3), u.T * u),
    ),
    "a row times a column moves in step": (
        equal(over_columns(B[0, i] * v[i, 0]), over_columns(v[i, 0] * B[0, i])),
        equal(over_columns(u[k - 1 - i, 0] * v[i, 0]), u.T * v),
    ),
    "a diagonal is no row": (
        equal(over_columns(2 * x[i] * v[i, 0]), 2 * over_columns(x[i] * v[i, 0])),
        equal(over_columns(B[i, i] * v[i, 0]), over_columns(B[i, i] ** 2)),
    ),
    "only ones add up to k": (
        equal(lam / Trace(ones.T * ones), lam / k),
        equal(Trace(u.T * ones), k),
    ),
    "ones have a length": (
        bound(Scalar(MatMul(ones.T, ones)) - 1, ">="),
        bound(Scalar(MatMul(ones.T, B, ones)) - 1, ">="),
    ),
    "a row times a column has no third factor": (
        equal(over_columns(a * u[i, 0] * v[i, 0]), a * u.T * v),
        equal(over_columns(u[i, 0] * v[i, 0] * B[i, 0]), u.T * v),
    ),
    "the index is in no other place": (
        equal(over_columns(B[i, i] * v[i, 0]), Sum(B[j, j] * v[j, 0], (j, 0, k - 1))),
        equal(over_columns(B[i, i] * v[i, 0]), Sum(B[i, j] * v[j, 0], (i, 0, 0), (j, 0, k - 1))),
    ),
    "a fact is used whole where it cannot be solved": (
        equal(a * B * C * B * u, C * C * u, Eq(a * B * C * B, C * C)),
        equal(B * C * B * u, zero, Eq(a * B * C * B, sp.ZeroMatrix(k, k))),
    ),
    "an inverse that is only written inside another": (
        equal(X * Inverse(A.inv() + C) * (I + C * A), X * A),
        equal(X * Inverse(A.inv() + C) * (I + A * C), X * A),
    ),
    "a leading inverse is cleared": (
        equal(Inverse(I + lam * Inverse(X.T * X)), I - lam * Inverse(A)),
        equal(Inverse(I + lam * Inverse(X.T * X)), I - Inverse(A)),
    ),
    "an inverted product is reversed": (
        equal(sp.Determinant(Inverse(B * C)), sp.Determinant(C.inv() * B.inv())),
        equal(Inverse(B * C), B.inv() * C.inv()),
    ),
    "a 1×1 inverse is a reciprocal": (
        equal(Scalar(Inverse(u.T * v)) * Scalar(u.T * v), 1),
        equal(Trace(Inverse(B)) * Trace(B), 1),
    ),
    "a size is never substituted": (
        equal(Trace(I), n, Eq(k, n)),
        equal(Trace(I), Trace(sp.Identity(n)) + 1, Eq(k, n)),
    ),
    "a definition is not circular": (
        equal(B * C * C, B, Eq(B, B * C)),
        equal(C, I, Eq(B, B * C)),
    ),
    "a determinant": (
        equal(sp.Determinant(B * (C + I)), sp.Determinant(B * C + B)),
        equal(sp.Determinant(B + C), sp.Determinant(B) + sp.Determinant(C)),
    ),
    "a written-out determinant": (
        equal(sp.Determinant(M), a * c - b**2),
        equal(sp.Determinant(M), a * c + b**2),
    ),
    "a written-out power": (
        equal(sp.MatPow(M, 2), M * M),
        equal(sp.MatPow(M, 2), M.multiply_elementwise(M)),
    ),
    "a matrix root is not multiplied out": (
        equal(2 * sp.MatPow(B, -half), sp.MatPow(B, -half) + sp.MatPow(B, -half)),
        equal(sp.MatPow(B, half), B),
    ),
    "a 1×1 inverse": (
        equal(v * Inverse(u.T * v) * u.T, v * u.T / Scalar(u.T * v)),
        equal(v * Inverse(u.T * v) * u.T, I),
    ),
    "a product of traces": (
        equal(Trace(B * C) * Trace(C), k * Trace(C), Eq(B * C, I)),
        equal(Trace(B) * Trace(C), 2 * Trace(B) * Trace(C)),
    ),
    "a quotient of traces": (
        equal(Trace(C) / Trace(B * C), Trace(C) / k, Eq(B * C, I)),
        equal(Trace(C) / Trace(B), 0),
    ),
    "only a 1×1 matrix is its trace": (
        equal(u * u.T * v, Scalar(u.T * v) * u),
        equal(B * B, Trace(B) * B),
    ),
    "an inverse within an inverse": (
        equal(Inverse(B.inv() + C.inv()), B * Inverse(B + C) * C),
        equal(Inverse(B.inv() + C.inv()), B + C),
    ),
    "an equation is solved for a scalar": (
        equal(Inverse(B + lam * I), Inverse(B + sigma**2 * I / tau**2), Eq(lam * tau**2, sigma**2)),
        equal(Inverse(B + b * I), Inverse(B + c * I / a), Eq(a * b**2, c)),
    ),
    "a solved symbol keeps its sign": (
        equal(abs(a - b), a - b, Eq(lam, a - b)),
        equal(abs(a - b), a - b, Eq(c, a - b)),
    ),
    "a positive factor cancels": (
        equal(a**2, b**2, Eq(lam * a**2, lam * b**2)),
        equal(a**2, b**2, Eq(c * a**2, c * b**2)),
    ),
    "an identity of functions": (
        equal(sp.sin(a) ** 2 + sp.cos(a) ** 2, 1),
        equal(sp.sin(a) ** 2 - sp.cos(a) ** 2, 1),
    ),
    "an index takes only the values it declares": (
        equal(Sum(abs(count), (count, 1, 2)), 3),
        equal(Sum(abs(count), (count, -1, 1)), 0),
    ),
    "a sum starts at a whole number": (
        equal(Sum(1, (i, 1, n)), n),
        equal(Sum(1, (a, half, n)), n + half),
    ),
    "a sum in a fact has a length": (
        equal(a, n - k, Eq(2 * a, 2 * Sum(1, (i, k + 1, n))), n >= k),
        equal(a, n - k, Eq(2 * a, 2 * Sum(1, (i, k + 1, n)))),
    ),
    "numbers are real": (
        equal(sp.sqrt(lam) ** 2, lam),
        equal(Scalar(sp.I * u.T * u), sp.I * Scalar(u.T * u)),
    ),
}

SIGNS = {
    "a whole number above 0 is at least 1": (
        bound(n - k - 1, ">=", n > k),
        bound(a - 1, ">=", a > 0),
    ),
    "so is a positive whole product": (bound(n * k - 1, ">="), bound(lam * n - 1, ">=")),
    "a whole square may be 0": (bound(i**2 + n - 1, ">="), bound(i**2 - 1, ">=")),
    "a product is strict if both factors are": (
        bound(a * b - a, ">", a > 0, b > 1),
        bound(a * b - a, ">", a > 0, b >= 1),
    ),
    "and in the other order": (
        bound(a * b - a, ">=", a >= 0, b > 1),
        bound(a * b - a, ">", a >= 0, b > 1),
    ),
    "a denominator's sign matters": (
        bound(a - b, ">", (a - b) / lam > 0),
        bound(a - b, ">", (a - b) / c > 0),
    ),
    "a product of factors": (
        bound(a**2 * b + 2 * a * b * c + b * c**2, ">=", b > 0),
        bound(a**2 * b + 3 * a * b * c + b * c**2, ">=", b > 0),
    ),
    "a sum of quotients": (
        bound(1 / a + 1 / (b - 1), ">", a > 0, b > 1),
        bound(1 / a + 1 / (b - 1), ">", a > 0, b > 0),
    ),
    "a root": (
        bound(sp.sqrt(a - b), ">", a > b),
        bound(sp.sqrt(a - b), ">=", a < b),
    ),
    "a power": (
        bound(1 / (a - b) ** 3, "<", a < b),
        bound(a**b, "<", a < 0),
    ),
    "only a real square is not negative": (bound(a**2 + 1, ">"), bound(unreal**2 + 1, ">")),
    "an equation is two inequalities": (
        bound(a * b, ">", Eq(a * b, c**2 + 1)),
        bound(a * b, ">", Eq(a * b, c**2 - 1)),
    ),
    "a sum of roots and powers": (
        bound(1 / (sp.sqrt(a - b) + (c - 1) ** 3), ">", a > b, c > 1),
        bound(1 / (sp.sqrt(a - b) + (c - 1) ** 3), ">", a > b, c > 0),
    ),
    "a positive denominator is cleared": (
        bound(a - b * lam - b, ">", a / (1 + lam) > b),
        bound(a - b * c - b, ">", a / (1 + c) > b),
    ),
    "a root of what may be negative": (
        bound(sp.sqrt(a), ">=", a >= 0),
        bound(sp.sqrt(a), "<", a < 0),
    ),
    "a symmetric matrix is no square": (
        bound(Trace(Inverse(B + B.T) ** 2), ">="),
        bound(Trace(Inverse(B + B.T)), ">="),
    ),
    "the trace of a square that may not be real": (
        bound(Trace(B * B.T) + 1, ">"),
        bound(Trace(MatMul(sp.MatPow(B, half), sp.Transpose(sp.MatPow(B, half)))) + 1, ">"),
    ),
    "the vector that is not zero is the one at the ends": (
        bound(v.T * B.T * B * v, ">", Ne(B * v, zero)),
        bound(v.T * C.T * C * v, ">", Ne(B * v, zero)),
    ),
    "a cited bound keeps its strictness": (
        lambda: Derivation(1 / (a**2 - 2 * a + 2), using=[square_completed(2, ">")]),
        lambda: Derivation(1 / (a**2 - 2 * a + 1), using=[square_completed(1, ">=")]),
    ),
    "a trace adds its terms": (
        bound(Trace(B.T * B + lam * I), ">"),
        bound(Trace(B + lam * I), ">"),
    ),
    "the middle of a trace": (bound(Trace(B * B.T), ">="), bound(Trace(B * B), ">=")),
    "an inverse keeps definiteness, and gives none": (
        bound(Inverse(B), ">", PositiveSemidefinite(B)),
        bound(Inverse(B), ">", Invertible(B)),
    ),
    "only a semidefinite matrix is below its trace": (
        bound(Trace(B) * I - B, ">=", PositiveSemidefinite(B)),
        bound(Trace(B) * I - B, ">="),
    ),
    "only a subtracted matrix may be replaced by its trace": (
        bound(I + a * u * u.T, ">=", a < 0, a * Scalar(u.T * u) > -1),
        bound(a * u * u.T - a * Scalar(u.T * u) * I, ">="),
    ),
    "a 1×1 matrix is a number": (
        bound(u.T * v + u.T * u, ">", Scalar(u.T * v) > 0),
        bound(u.T * v + u.T * u, ">"),
    ),
    "a written-out matrix is not its first entry": (
        bound(sp.ImmutableMatrix([[lam]]), ">"),
        bound(sp.ImmutableMatrix([[1, 2], [2, 1]]), ">"),
    ),
    "a matrix that is not zero may have dependent columns": (
        bound(u.T * u, ">", Ne(u, zero)),
        bound(B.T * B, ">", Ne(B, sp.ZeroMatrix(k, k))),
    ),
    "independent columns": (
        bound(X.T * (sp.Identity(n) + eps * eps.T) * X, ">", Invertible(X.T * X)),
        bound(X * (I + u * u.T) * X.T, ">", Invertible(X.T * X)),
    ),
    "a root of a matrix may not be real": (
        bound(B.T * C.T * C * B, ">="),
        bound(MatMul(sp.Transpose(sp.MatPow(B, half)), sp.MatPow(B, half)), ">="),
    ),
    "only a square matrix has a sign": (bound(sp.ZeroMatrix(k, k), ">="), bound(zero, ">=")),
}

DIVIDING = {
    "a multiple scales every term alike": (
        defined(Inverse(2 * B + 2 * C), Invertible(B + C)),
        defined(Inverse(2 * B + C), Invertible(B + C)),
    ),
    "a 1×1 matrix is not zero": (
        defined(1 / Scalar(u.T * v), Invertible(u.T * v)),
        defined(Inverse(u.T * v)),
    ),
    "a definite matrix cancels": (
        equal(u, v, Eq(B * u, B * v), PositiveDefinite(B)),
        equal(u, v, Eq(B * u, B * v), PositiveSemidefinite(B)),
    ),
    "a product of columns": (
        defined(Inverse(B.T * B), Invertible(B)),
        defined(Inverse(u * u.T), Ne(u, zero)),
    ),
    "a written-out matrix": (defined(Inverse(S), Eq(S, M), Invertible(M)), defined(Inverse(M))),
    "a product is invertible only by square factors": (
        defined(Inverse(B * C), Invertible(B), Invertible(C)),
        defined(Inverse(X * X.T), Eq(X.T * X, I)),
    ),
    "a power that is not zero": (
        defined(1 / a, Ne(a**3, 0)),
        defined(1 / a, Ne(a**b, 0)),
    ),
    "enough narrow terms can have full rank": (
        defined(Inverse(X.T * X + u * u.T), Invertible(X.T * X + u * u.T), Eq(k, n + 1)),
        defined(Inverse(X.T * X + u * u.T), Invertible(X.T * X + u * u.T), k > n + 1),
    ),
    "a fact is about a square matrix": (defined(a, Invertible(B)), defined(a, Invertible(X))),
    "and not about a number": (defined(a, Ne(b, 0)), defined(a, Invertible(b))),
    "a variance has the size of its noise": (defined(a, Noise(u, B)), defined(a, Noise(eps, B))),
    "a noise has no sign": (
        defined(a, Noise(z, 1)),
        defined(a, Noise(sp.Symbol("z", negative=True), 1)),
    ),
    "a multiple of I may be zero": (
        defined(a, Eq(B * C, I), Eq(B * C, sp.cos(b) * I)),
        defined(a, Eq(B * C, I), Eq(B * C, (2 + b**2) * I)),
    ),
    "equations that give 1 = 0": (
        defined(a, Eq(a * b, 1), Eq(a**2 * b, 2)),
        defined(a, Eq(a * b, 1), Eq(a**2 * b, 0)),
    ),
    "a premise joins the assumptions": (
        defined(Eq(a**2, 4), a > 1),
        defined(Eq(a**2, 4), a > 3),
    ),
    "a first line has one meaning for each name": (
        defined(a + lam),
        defined(sp.Symbol("lambda") + lam),
    ),
}
RULES = CALCULUS | ALGEBRA | SIGNS | DIVIDING


@pytest.mark.parametrize("rule", RULES)
def test_the_rule_applies(rule):
    assert RULES[rule][0]().scope.startswith(("Proved", "Checked symbolically"))


@pytest.mark.parametrize("rule", RULES)
def test_the_rule_stops_where_its_condition_fails(rule):
    with pytest.raises(NotProved):
        RULES[rule][1]()


def test_a_search_can_only_pick_among_the_kernels_offers(monkeypatch):
    def careless(work, tries):
        for word in list(work.left):
            for offer, words in work.offers(word):
                del words[1:]
                work.use(offer)
        return {}

    monkeypatch.setattr(equality, "cancel", careless)
    P, Q = (sp.MatrixSymbol(name, k, k) for name in "PQ")  # in no cache
    assert verify(P * Q * P, P, [Eq(P * Q, I)]).scope == "Proved for all k"
    with pytest.raises(NotProved):
        verify(P * Q * P, Q, [Eq(P * Q, I)])
