"""A refusal says which of three things happened, and a notebook typesets it."""

import json

import pytest
import sympy as sp
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from sympy import Eq

from ridgelib.symbolic import (
    MIME_TYPE,
    Derivation,
    Derivative,
    NotProved,
    Scalar,
    agree,
    tex,
    verify,
)
from ridgelib.symbolic.notation import RSS, I, X, beta, beta_ridge, eq26, k, lam, n, orthonormal, y

a, b = sp.symbols("a b", real=True)
i, x = sp.Symbol("i", integer=True), sp.IndexedBase("x")
stacked = sp.BlockMatrix([[X], [sp.sqrt(lam) * I]])


def refusal(*claim):
    with pytest.raises(NotProved) as caught:
        verify(*claim)
    return caught.value


@pytest.mark.parametrize(
    ("expr", "where"),
    [
        (sp.MatMul(y.T * y, X.T), "X.T is k × n"),
        (X * y, "X is n × k and y is n × 1"),
        (X.T * X + sp.Identity(n), "is n × n"),
        (sp.Inverse(X), "X is n × k, so it has no inverse"),
    ],
)
def test_sizes_that_do_not_fit_are_located(expr, where):
    error = refusal(expr, beta)
    assert error.kind == "sizes"
    assert where in str(error)


def test_a_gradient_set_to_the_number_zero_gets_the_remedy():
    with pytest.raises(NotProved, match="write `zero`"):
        Derivation(Eq(X.T * X * beta - X.T * y, 0))


def test_a_counterexample_meets_the_assumptions_and_breaks_the_claim():
    error = refusal(X * X.T, sp.Identity(n), [orthonormal])
    values = error.counterexample
    assert error.kind == "false"
    assert values[X].T * values[X] == sp.eye(values[k])
    assert error.sides == (values[X] * values[X].T, sp.eye(values[n]))
    assert error.sides[0] != error.sides[1]


def test_a_line_that_does_not_follow_is_false_where_the_last_line_holds():
    normal = Eq((X.T * X + lam * I) * beta, X.T * y)
    with pytest.raises(NotProved, match='step "swap" fails') as caught:
        Derivation(normal).step(Eq(X.T * X * beta, X.T * y), "swap")
    v = caught.value.counterexample
    assert v[X].T * v[X] * v[beta] + v[lam] * v[beta] == v[X].T * v[y]


def test_a_slip_that_shows_with_one_row_and_one_column_is_shown_there():
    normal = Eq((X.T * X + lam * I) * beta, X.T * y)
    error = refusal((X.T * X - lam * I) * beta, X.T * y, [normal])
    assert (error.counterexample[n], error.counterexample[k]) == (1, 1)


@pytest.mark.parametrize(
    "claim",
    [
        (sp.Sum(x[i] ** 2, (i, 1, n)), sp.Sum(x[i], (i, 1, n)) ** 2),
        (stacked.T * stacked, X.T * X + lam**2 * I),
        (sp.Trace(X.T * X + I), sp.Trace(X.T * X) + n),
        (sp.Max(n, 3), 3),
    ],
    ids=["sum", "blocks", "trace", "four rows"],
)
def test_a_false_claim_of_any_form_gets_a_counterexample(claim):
    error = refusal(*claim)
    assert error.kind == "false"
    assert error.sides[0] != error.sides[1]


def test_a_true_claim_beyond_the_rules_is_undecided_and_never_false():
    error = refusal(sp.Sum(i, (i, 1, n)), n * (n + 1) / 2)
    assert (error.kind, error.counterexample) == ("undecided", None)


def test_a_tower_of_powers_is_not_worked_out():
    assert refusal(n ** (n ** (n**k)), n, [n > 3]).kind == "undecided"


def test_a_notebook_typesets_a_refusal_and_shows_no_frames():
    shell = InteractiveShell.instance()
    shell.user_ns.update(verify=verify, a=a)
    try:
        with capture_output() as shown:
            shell.run_cell("verify((a + 1) ** 2, a**2 + 1)")
    finally:
        InteractiveShell.clear_instance()
    [output] = shown.outputs
    assert output.data[MIME_TYPE]["kind"] == "false"
    assert "For $a = 1$, the left side is $4$" in output.data["text/markdown"]
    assert "proof.py" not in shown.stdout + shown.stderr


def test_every_output_is_recognised_by_its_data():
    derivation = Derivation(beta_ridge, where=[eq26]).step(eq26.rhs, "")
    outputs = [derivation, derivation.equation(26), verify(a, a), agree(1, 1), refusal(a, b)]
    bundles = [json.loads(json.dumps(output._repr_mimebundle_())) for output in outputs]
    types = [bundle[MIME_TYPE]["type"] for bundle in bundles]
    assert types == ["derivation", "equation", "proof", "numerical", "refusal"]


@pytest.mark.parametrize(
    ("expr", "expected"),
    [
        (Derivative(RSS, beta), r"\frac{\partial \mathrm{RSS}}{\partial \beta}"),
        (
            Derivative(RSS, beta, 2),
            r"\frac{\partial^2 \mathrm{RSS}}{\partial \beta \, \partial \beta^\top}",
        ),
        (Derivative(b, a, at=0), r"\left. \frac{\partial b}{\partial a} \right|_{a = 0}"),
        (
            lam + sp.Limit(1 / (1 + lam), lam, sp.oo),
            r"\left(\lim_{\lambda \to \infty} \frac{1}{1 + \lambda}\right) + \lambda",
        ),
        (sp.Mul(2, sp.S.Half, evaluate=False), r"2 \cdot \frac{1}{2}"),
        (
            sp.Sum(Scalar(y.T * y + beta.T * beta), (sp.Symbol("i"), 1, n)),
            r"\sum_{i=1}^{n} \left(y^\top y + \beta^\top \beta\right)",
        ),
        (sp.Float(0.1 + 0.2), "0.30000000000000004"),
    ],
)
def test_what_is_shown_is_what_is_checked(expr, expected):
    assert tex(expr) == expected
