"""A derivation checks each line, asks for its assumptions, and shows what it checked."""

import doctest
import importlib
import pkgutil

import numpy as np
import pytest
import sympy as sp
from sympy import Eq

import ridgelib.symbolic
from ridgelib.symbolic import Derivation, Invertible, NotProved, agree, evaluate, tex
from ridgelib.symbolic.notation import (
    I,
    X,
    beta,
    beta_ridge,
    eq26,
    full_rank,
    k,
    lam,
    lam_positive,
    n,
    orthonormal,
    sigma,
    y,
)

G = (X.T * X).inv()
a, b, rho = sp.symbols("a b rho", real=True)
d = sp.Symbol("d", positive=True)
A, B = sp.MatrixSymbol("A", k, k), sp.MatrixSymbol("B", k, k)
normal = Eq((X.T * X + lam * I) * beta_ridge, X.T * y)


def test_the_table_shows_the_verified_lines_with_reasons_assumptions_and_scope():
    solved = Derivation(normal, "start", assume=[lam_positive]).step(eq26, "invert")
    assert solved._repr_markdown_().splitlines() == [
        r"Assume $\lambda > 0$. $X^\top X + \lambda I$ is positive definite, and so invertible.",
        "",
        "| Left side | Right side | Why |",
        "|--:|:--|:--|",
        r"| $\displaystyle (X^\top X + \lambda I) \hat{\beta}_{\text{ridge}}$ "
        r"| $\displaystyle {}= X^\top y$ | start *(premise)* |",
        r"| $\displaystyle \hat{\beta}_{\text{ridge}}$ "
        r"| $\displaystyle {}= (X^\top X + \lambda I)^{-1} X^\top y$ | invert |",
        "",
        "✓ Proved for all n and k, given the first line.",
    ]
    assert solved.equation(26).markdown.endswith("X^\\top y \\tag{26}\n$$")


def test_an_inverse_needs_an_assumption():
    with pytest.raises(NotProved, match=r'step "invert" fails.*divide by'):
        Derivation(Eq(X.T * X * beta, X.T * y)).step(Eq(beta, G * X.T * y), "invert")
    with pytest.raises(NotProved, match="divide by"):
        Derivation(X.T * X, assume=[lam_positive]).step(sp.MatMul(X.T, X, G, X.T, X), "")


@pytest.mark.parametrize(
    ("inverted", "assume", "allowed"),
    [
        (X.T * X, [orthonormal], True),
        (X.T * X, [lam_positive], False),
        (X * X.T, [full_rank], False),
        (X.T * X - lam * I, [orthonormal], False),
        (I + lam * G, [full_rank, lam_positive], True),
        (I + lam * G, [full_rank], True),
        (I - lam * G, [full_rank], False),
        (A * B, [Invertible(A), Invertible(B)], True),
        (A + B, [Invertible(A), Invertible(B)], False),
        (a * A, [Invertible(A)], False),
        (sp.ImmutableMatrix([[1, rho], [rho, 1]]), [rho**2 < 1], True),
        (sp.ImmutableMatrix([[1, rho], [rho, 1]]), [], False),
    ],
)
def test_which_inverses_the_assumptions_cover(inverted, assume, allowed):
    if allowed:
        assert Derivation(sp.Inverse(inverted), assume=assume).result.rhs.arg == inverted
    else:
        with pytest.raises(NotProved, match="divide by"):
            Derivation(sp.Inverse(inverted), assume=assume)


def test_a_denominator_needs_an_assumption():
    with pytest.raises(NotProved, match="divide by"):
        Derivation(Eq(a * b, 1 + d)).step(Eq(b, (1 + d) / a), "divide")
    done = Derivation(Eq(a * b, 1 + d), assume=[sp.Ne(a, 0)]).step(Eq(b, (1 + d) / a), "divide")
    assert r"Assume $d > 0$; $a \neq 0$." in done._repr_markdown_()


def test_a_line_follows_from_the_last_line_and_not_from_an_earlier_one():
    squared = Derivation(Eq(a, b + d)).step(Eq(a**2, (b + d) ** 2), "square")
    with pytest.raises(NotProved):
        squared.step(Eq(a, b + d), "take roots")


def test_citing_brings_assumptions_and_scope_along():
    lemma = Derivation(X.T * X + lam * I, assume=[orthonormal], size="two columns")
    lemma = lemma.step((1 + lam) * I, "orthonormal")
    cited = Derivation(normal.lhs).step((1 + lam) * beta_ridge, "lemma", using=[lemma])
    assert r"$X^\top X = I$" in cited._repr_markdown_()
    assert cited.scope == "Checked symbolically at a fixed size (two columns)"
    with pytest.raises(TypeError, match="Only a Derivation"):
        Derivation(A).step(B, "smuggled", using=[Eq(A, B)])


def test_a_step_leaves_the_derivation_as_it_was():
    start = Derivation((a + b) ** 2)
    before = repr(start)
    start.step(a**2 + 2 * a * b + b**2, "expand")
    assert repr(start) == before


def test_bounds():
    slope = Derivation(sp.Derivative(d / (d + lam), lam)).step(-d / (d + lam) ** 2, "quotient")
    assert "{}< 0$" in slope.bound("<", 0, "signs")._repr_markdown_()
    assert "< 1" in repr(Derivation(d / (d + lam)).bound("<", 1, "λ > 0"))
    for start, relation in [(slope, ">"), (Derivation(a**2), ">"), (Derivation(a), "<=")]:
        with pytest.raises(NotProved):
            start.bound(relation, 0, "wrong")


@pytest.mark.parametrize("relation", ["=", "=>"])
def test_a_bound_is_an_inequality(relation):
    with pytest.raises(ValueError, match="relation must be"):
        Derivation(d).bound(relation, d, "")


def test_a_size_or_a_premise_is_never_lost_by_citing():
    general, premise = Derivation(a + a).step(2 * a, ""), Derivation(Eq(a, b + d))
    assert "two columns" in Derivation(a, size="two columns", using=[general]).scope
    for start in (Derivation(a, using=[premise]), Derivation(a, name="E(b)")):
        assert start.step(a, "").as_data()["verdict"]["conditional"]
    assert not general.as_data()["verdict"]["conditional"]


def test_an_absolute_value_does_not_split_a_table_cell():
    row = Derivation(sp.Abs(a), "$|a|$")._repr_markdown_().splitlines()[2]
    assert row.count("|") == 4


@pytest.mark.parametrize(
    ("expr", "expected"),
    [
        (
            (y - X * beta).T * (y - X * beta) + lam * beta.T * beta,
            r"(y - X \beta)^\top (y - X \beta) + \lambda \beta^\top \beta",
        ),
        (
            2 * lam * beta - 2 * X.T * y + 2 * X.T * X * beta,
            r"2 X^\top X \beta - 2 X^\top y + 2 \lambda \beta",
        ),
        ((lam * G + I).inv(), r"[I + \lambda (X^\top X)^{-1}]^{-1}"),
        (-beta / (lam + 1), r"-\frac{1}{1 + \lambda} \beta"),
        (sp.Transpose(A * B), r"(A B)^\top"),
        (sp.Inverse(A.T), r"(A^\top)^{-1}"),
        (sp.MatAdd(A, sp.MatMul(-1, A + B)), "A - (A + B)"),
        (sigma**2 / (n * (1 - rho**2)), r"\frac{\sigma^{2}}{n (1 - \rho^{2})}"),
        (n * sp.Identity(1), "n"),
        (-3 * a * lam / 2, r"-\frac{3 \lambda a}{2}"),
    ],
)
def test_tex_is_what_a_person_would_write(expr, expected):
    assert tex(expr) == expected


def test_evaluate_matches_exact_arithmetic():
    rows, response = [[1, 2], [2, 1], [3, 5]], [3, 2, 8]
    M = sp.Matrix(rows)
    exact = (M.T * M + sp.eye(2) / 2).LUsolve(M.T * sp.Matrix(response))
    got = evaluate(eq26.rhs, {X: rows, y: response, lam: 0.5})
    np.testing.assert_allclose(got, np.array(exact, dtype=float).ravel(), rtol=1e-12)
    assert evaluate(y.T * y, {y: response}) == 77
    with pytest.raises(ValueError, match="does not fit"):
        evaluate(eq26.rhs, {X: rows, y: [1, 2], lam: 1})
    with pytest.raises(ValueError, match="value for lambda"):
        evaluate(eq26.rhs, {X: rows, y: response})


@pytest.mark.parametrize("other", [[1.0, 1e-4 + 1e-10], [1.0], [1.0, np.nan]])
def test_agree_refuses_what_differs(other):
    with pytest.raises(AssertionError):
        agree([1.0, 1e-4], other)


def test_docstring_examples():
    package = ridgelib.symbolic
    names = [m.name for m in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")]
    results = [doctest.testmod(importlib.import_module(name)) for name in names]
    assert sum(r.attempted for r in results) > 10
    assert sum(r.failed for r in results) == 0
