"""Claims that sympy alone would pass are refused, and their nearest true neighbours are not."""

import pytest
import sympy as sp
from sympy import Derivative as Diff
from sympy import Eq, Limit, Ne, Piecewise, Sum, Trace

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
from ridgelib.symbolic.notation import (
    I,
    X,
    beta,
    beta_ridge,
    eps,
    eq26,
    full_rank,
    k,
    lam,
    lam_positive,
    model,
    n,
    noise,
    sigma,
    y,
    zero,
)

a, b, c, f, r, z = sp.symbols("a b c f r z", real=True)
i, j = sp.symbols("i j", integer=True)
tau, x, g = sp.Symbol("tau", positive=True), sp.IndexedBase("x"), sp.Function("g")
B, C, D, V = (sp.MatrixSymbol(name, k, k) for name in "BCDV")
u, v = (sp.MatrixSymbol(name, k, 1) for name in "uv")
U, S = sp.MatrixSymbol("U", n, k), sp.MatrixSymbol("Sigma", n, n)
G, I_n = X.T * X, sp.Identity(n)
A, e = G + lam * I, y - X * beta
rss, traces = e.T * e + lam * beta.T * beta, Trace(e.T * e) + lam * Trace(beta.T * beta)
slope = 2 * G * beta - 2 * X.T * y + 2 * lam * beta
svd = [Eq(X, U * D * V.T), Eq(U.T * U, I), Eq(V.T * V, I), Eq(V * V.T, I), Eq(D.T, D)]
centring = I_n - sp.OneMatrix(n, n) / n
T, w = sp.ImmutableMatrix(3, 2, sp.symbols("t:6", real=True)), sp.ImmutableMatrix(sp.symbols("w:3"))
soft = Piecewise((r - lam / 2, r > lam / 2), (r + lam / 2, r < -lam / 2), (0, True))


def morrison(number):
    return (B + u * v.T).inv(), B.inv() - B.inv() * u * v.T * B.inv() / (1 + number)


TRUE = {
    "gradient": (Diff(rss, beta), slope),
    "Hessian": (Diff(rss, beta, beta), 2 * A),
    "gradient of traces": (Diff(traces, beta), slope),
    "Hessian of traces": (Diff(traces, beta, 2), 2 * A),
    "gradient of an entry": (Diff(rss[0, 0], beta), slope),
    "Jacobian": (Diff(X * beta, beta), X.T),
    "by a matrix": (Diff(Trace(B * C), B), C.T),
    "chain rule": (Diff(sp.log(1 + Trace(v.T * v)), v), 2 * v / (1 + Trace(v.T * v))),
    "by the penalty": (Diff(eq26.rhs, lam), -(A**-2) * X.T * y),
    "a trace by the penalty": (Diff(Trace(G * A.inv()), lam), -Trace(G * A**-2)),
    "a gap takes up the change": (Diff(a * lam, lam), a, [Eq(sigma**2, a * lam + tau)]),
    "twice, past a lone symbol": (Diff(a * b, a, 2), 0),
    "a definition moves": (Diff(b, a), 2 * a, [Eq(b, a**2)]),
    "then it is pinned": (Diff(b, a), 2, [Eq(a, 1), Eq(b, a**2)]),
    "inside a sum": (
        Diff(Sum((x[i] - a) ** 2, (i, 1, n)), a),
        2 * n * a - 2 * Sum(x[i], (i, 1, n)),
    ),
    "a limit with its exception ruled out": (Limit(r**2 / (r**2 + lam), lam, 0), 1, [Ne(r, 0)]),
    "a written-out matrix": (Diff(sp.Matrix([a**2, a * b]), a), sp.Matrix([2 * a, b])),
    "a variance of a number": (Var(a + b * z), b**2 * sigma**2, [Noise(z, sigma**2)]),
    "away from a corner": (Diff(abs(r), r), -1, [r < 0]),
    "posterior mean": (
        (G / sigma**2 + I / tau**2).inv() * X.T * y / sigma**2,
        eq26.rhs,
        [Eq(lam, sigma**2 / tau**2)],
    ),
    "Sherman–Morrison": morrison(Trace(v.T * B.inv() * u)),
    "Sherman–Morrison with an entry": morrison((v.T * B.inv() * u)[0, 0]),
    "Sherman–Morrison with a name": (*morrison(c), [Eq(c, Trace(v.T * B.inv() * u))]),
    "Woodbury": (A.inv(), (I - X.T * (X * X.T + lam * I_n).inv() * X) / lam),
    "a form is a trace": (v.T * B * v, Trace(B * v * v.T)),
    "numbers commute": (u * v.T * u * u.T * u, u * u.T * u * v.T * u),
    "df": (Trace(X * A.inv() * X.T), Trace(D**2 * (D**2 + lam * I).inv()), svd),
    "centring twice": (centring**2, centring),
    "centring a constant": (centring * sp.OneMatrix(n, 1), 0),
    "the trace of centring": (Trace(centring), n - 1),
    "renaming an index": (Sum(x[i] ** 2, (i, 1, n)), Sum(x[j] ** 2, (j, 1, n))),
    "shifting an index": (Sum(x[i], (i, 1, n)), Sum(x[j + 1], (j, 0, n - 1))),
    "counting terms": (Sum(1, (i, k + 1, n)), n - k, [n >= k]),
    "a decimal": (r / 10, 0.1 * r),
    "soft threshold": (sp.sign(r) * sp.Max(abs(r) - lam / 2, 0), 0, [abs(r) < lam / 2]),
    "soft threshold in pieces": (soft, 0, [abs(r) < lam / 2]),
    "soft threshold above": (sp.sign(r) * sp.Max(abs(r) - lam / 2, 0), soft, [r > lam / 2]),
    "explicit dual form": (
        sp.MatMul(sp.Inverse(T.T * T + lam * sp.eye(2)), T.T, w),
        sp.MatMul(T.T, sp.Inverse(T * T.T + lam * sp.eye(3)), w),
    ),
    "a quadratic in noise": (E(eps.T * S * eps), sigma**2 * Trace(S), [noise]),
    "any covariance": (Var(X.T * eps), X.T * S * X, [Noise(eps, S)]),
    "scalar noise": (E((a + z) ** 2), a**2 + sigma**2, [Noise(z, sigma**2)]),
    "two noises": (Var(y), sigma**2 * I_n + tau**2 * X * X.T, [model, noise, Noise(beta, tau**2)]),
    "a normal quadratic": (Var(eps.T * eps), 2 * n * sigma**4, [Noise(eps, sigma**2, normal=True)]),
}

FALSE = {
    "sympy's zero gradient": (Diff(traces, beta), zero),
    "sympy's zero gradient of an entry": (Diff(rss[0, 0], beta), zero),
    "an asymmetric form": (Diff(v.T * B * v, v), 2 * B * v),
    "an inverse does not commute": (Diff((B + lam * C).inv(), lam), -((B + lam * C) ** -2) * C),
    "a limit at a jump": (Limit(Piecewise((b, abs(b) > 1), (0, True)), b, 1, "+"), 0),
    "a limit of a sign": (Limit(sp.sign(b), b, 0), 0),
    "a limit under a bound": (Limit(a / lam, lam, sp.oo), 0, [a > lam]),
    "a limit inside a sum": (Limit(Sum(x[i], (i, 1, n)) / n, n, sp.oo), 0),
    "two symbols with one name": (Diff(1 / (1 + lam), sp.Symbol("lambda")), 0),
    "two spellings of one name": (Diff(2 * lam, sp.Symbol(r"\lambda")), 0),
    "two matrices with one name": (Diff(Trace(v.T * v), sp.MatrixSymbol("v", n, 1)), 0),
    "by a defined symbol": (Diff(1 / (1 + lam), f), 0, [Eq(f, lam / (1 + lam))]),
    "an implicit function": (Diff(a + b, a), 1, [Eq(a * b, 1)]),
    "an implicit estimator": (Diff(lam * u, lam), u, [Eq(A * u, X.T * y)]),
    "tied through a third": (Diff(a + b, a), 1, [Eq(a * c, 1), Eq(b * c, 2)]),
    "tied by a function's value": (Diff(a * g(1), a), g(1), [Eq(g(1), a)]),
    "by an entry": (Diff(Sum(x[i] ** 2, (i, 1, n)), x[i]), 2 * Sum(x[i], (i, 1, n))),
    "single entries": (Diff(v[0, 0] ** 2, v), 2 * v),
    "a number plus a matrix": (sp.Add(a, B, evaluate=False), B),
    "a matrix as a number": (Scalar(B), Trace(B)),
    "the gradient of a matrix": (Derivative(v * v.T, v), 2 * v * v.T),
    "the inverse of a block matrix": (sp.Inverse(sp.BlockMatrix([[B, C], [D, V]])), 0),
    "a power past the limit": (a**201, a**201),
    "a name with no definition": (Derivative(sp.MatrixSymbol("RSS", 1, 1), beta), zero),
    "a slope that is only given": (c, 0, [Eq(Derivative(b, a), c)]),
    "matrices in a sum": (Sum(B * C, (i, 1, n)), Sum(C * B, (i, 1, n))),
    "a case beside an equation": (Piecewise((1, Eq(a, 0)), (0, True)), 0, [Eq(a**2, 0)]),
    "a variance that is random": (E(z**2), z**2, [Noise(z, c), Eq(c, z**2)]),
    "by a size": (Diff(Trace(I), k), 0),
    "at a corner": (Diff(abs(r), r), 1, [r >= 0]),
    "at a point past the corner": (Derivative(abs(r), r, at=-1), 1, [r > 0]),
    "an unknown function": (Diff(g(a), a), 0),
    "a sum that runs backwards": (Sum(1, (i, k + 1, n)), n - k),
    "the same inside a limit": (Limit(Sum(1, (i, k + 1, n)), lam, 0), n - k),
    "a sum to a fraction": (Sum(1, (i, 1, n / 2)), n / 2),
    "an index outside its sum": (Sum(abs(x[i]), (i, 1, n)), Sum(x[i], (i, 1, n)), [x[i] > 0]),
    "a sum of products": (Sum(x[i] ** 2, (i, 1, n)), Sum(x[i], (i, 1, n)) ** 2),
    "two indexes as one": (Sum(x[i] * x[j], (i, 1, n), (j, 1, n)), n * Sum(x[i] ** 2, (i, 1, n))),
    "a wrong variance": (Var(beta_ridge), sigma**2 * A.inv(), [eq26, model, noise]),
    "no model": (Var(eq26.rhs), 0, [noise]),
    "no noise": (E(y), y),
    "a third moment": (E(z**3), 0, [Noise(z, 1)]),
    "a fourth moment": (Var(eps.T * eps), 2 * n * sigma**4, [noise]),
    "noise in a denominator": (E(1 / (1 + z)), 1, [Noise(z, 1)]),
    "noise behind a fact": (E(b * z), 0, [Noise(z, 1), Eq(2 * b, z)]),
    "noise that is pinned": (E(z**2), 1, [Noise(z, 1), Eq(z, 0)]),
    "noise twice": (E(z**2), 1, [Noise(z, 1), Noise(z, 2)]),
    "a float that is near": (1.0000000000000002, 1),
    "ones are not I": (sp.OneMatrix(n, n) ** 2, sp.OneMatrix(n, n)),
}

CONTRADICTIONS = [
    [r > 1, r < 0],
    [a > b, b > c, c > a],
    [r**2 < 1, r > 2],
    [abs(r) < 1, r > 2],
    [n > 2, n < 3],
    [Eq(a, 1), a > 2],
    [Eq(a, b), Ne(a, b)],
    [a >= 0, a <= 0, Ne(a, 0)],
    [Eq(lam, -(a**2) - c**2, evaluate=False)],
    [Eq(G, -I)],
    [Eq(a**2, 2), Eq(a**4, 3)],
    [Eq(B * C, I), Eq(C * B * C * B, 2 * C * B), Eq(C * B, I)],
    [full_rank, k > n],
    [full_rank, Eq(X * v, sp.ZeroMatrix(n, 1)), Ne(v, zero)],
    [PositiveDefinite(B), PositiveSemidefinite(-B)],
    [Invertible(B), Eq(B * B, sp.ZeroMatrix(k, k))],
    [Scalar(v.T * v) < 0],
    [Noise(z, -1)],
    [Noise(tau, 1)],
]

BOUNDS = [
    (n - k, ">", [n > k], []),
    (n - k - 1, ">=", [n > k], [n >= k]),
    (lam * abs(a) - b * a, ">=", [abs(b) <= lam], [b <= lam]),
    (sp.ImmutableMatrix([[r]]), ">", [r > 0], [r >= 0]),
    (r**2 - 1, ">", [r > 1], [r > -1]),
    (v.T * v, ">", [Ne(v, zero)], []),
    (v.T * G * v, ">", [Ne(v, zero), full_rank], [Ne(v, zero)]),
    (v.T * B * v, ">=", [PositiveSemidefinite(B)], [Eq(B.T, B)]),
    (B * B, ">=", [Eq(B.T, B)], []),
    (G, ">", [full_rank], []),
    (C.T * A * C, ">", [Invertible(C)], []),
    (I - v * v.T, ">", [Scalar(v.T * v) < 1], [Scalar(v.T * v) <= 1]),
    (a * Trace(e.T * e), ">=", [a > 0], []),
    (a * Sum((x[i] - b) ** 2, (i, 1, n)), ">=", [a > 0], []),
    (a * rss, ">=", [a > 0], []),
]


@pytest.mark.parametrize("name", TRUE)
def test_true_claim_is_established(name):
    assert verify(*TRUE[name]).claim.lhs == TRUE[name][0]


@pytest.mark.parametrize("name", FALSE)
def test_false_claim_is_refused(name):
    with pytest.raises(NotProved):
        verify(*FALSE[name])


@pytest.mark.parametrize("facts", CONTRADICTIONS, ids=str)
def test_contradictory_assumptions_are_refused(facts):
    with pytest.raises(NotProved, match=r"contradict|singular"):
        Derivation(f, assume=facts)


@pytest.mark.parametrize(("expr", "relation", "enough", "too_little"), BOUNDS, ids=str)
def test_a_bound_needs_its_assumption(expr, relation, enough, too_little):
    assert Derivation(expr, assume=enough).bound(relation, 0, "").lines[-1].role == "bound"
    with pytest.raises(NotProved):
        Derivation(expr, assume=too_little).bound(relation, 0, "")


def test_a_product_of_definite_matrices_need_not_be_symmetric():
    with pytest.raises(NotProved):
        Derivation(B * C, assume=[PositiveDefinite(B), PositiveDefinite(C)]).bound(">=", 0, "")


def test_a_float_is_the_decimal_that_was_typed():
    with pytest.raises(NotProved, match="false"):
        Derivation(0.1).bound(">", sp.Rational(1, 10), "")


@pytest.mark.parametrize(
    ("expr", "assume"),
    [
        ((G / n + lam * I / n).inv(), [lam_positive]),
        (sp.Inverse(B.T), [Invertible(B)]),
        (sp.Inverse(V), [Eq(V.T * V, I)]),
        (1 / (n - 1), [n > 2]),
        (sp.Inverse(u.T * v), [Scalar(u.T * v) < 0]),
        (sp.Inverse(G * (I + lam * G.inv())), [full_rank]),
        (1 / (1 + Scalar(v.T * B.inv() * v)), [PositiveDefinite(B)]),
    ],
)
def test_what_the_assumptions_let_us_divide_by(expr, assume):
    assert Derivation(expr, assume=assume).assumptions == tuple(assume)


@pytest.mark.parametrize(
    ("expr", "facts"),
    [
        (1 / (n - 1), {}),
        (Derivative(1 / r, r, at=a), {"assume": [r > 0]}),
        (sp.Inverse(G + a * I), {}),
        (sp.Inverse(B * B + lam * I), {}),
        (sp.Inverse(B), {"where": [Eq(C, B.inv())]}),
    ],
)
def test_what_may_be_undefined_is_refused(expr, facts):
    with pytest.raises(NotProved, match="Nothing that is assumed"):
        Derivation(expr, **facts)


def test_what_may_be_undefined_can_be_assumed_openly():
    assert Derivation(B.inv(), assume_defined=True).assumptions == (Invertible(B),)


def test_a_symbol_has_one_definition():
    other = Derivation(B, where=[Eq(B, I)]).step(I, "")
    with pytest.raises(NotProved, match="defined twice"):
        Derivation(G, where=[Eq(B, G)]).step(I, "", using=[other])
    with pytest.raises(NotProved, match="in terms of itself"):
        Derivation(a, where=[Eq(a, b**2), Eq(b, a)])


def test_a_cited_bound_is_a_fact():
    definite = Derivation(B, assume=[Eq(B * v, u), PositiveDefinite(B)]).bound(">", 0, "")
    assert Derivation(B.inv() * u, using=[definite]).step(v, "").assumptions == definite.assumptions


@pytest.mark.parametrize(
    ("name", "role"),
    [
        (r"\operatorname{Var}(\hat\beta)", "premise"),
        (r"\partial RSS/\partial\beta", "premise"),
        ("a", "premise"),
        (r"\mathrm{RSS}", "definition"),
    ],
)
def test_a_name_is_never_shown_as_proved(name, role):
    start = Derivation(2 * a, name=name)
    assert "Proved" not in start._repr_markdown_()
    longer = start.step(a + a, "")
    assert f"*({role})*" in longer._repr_markdown_()
    assert longer.as_data()["lines"][0]["verdict"] == "unchecked"
    assert longer.verdict != f"{longer.scope}."


def test_a_name_cannot_replace_a_left_side():
    with pytest.raises(NotProved, match="own left side"):
        Derivation(Eq(2 * a, b), name="a")


def test_a_whole_number_is_declared():
    assert "n is a positive integer" in repr(verify(sp.Max(n - 1, 0), n - 1))
    assert verify(Trace(I), k).scope == "Proved for all k"
