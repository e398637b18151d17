"""Seeded random claims. Whatever is accepted must hold in exact arithmetic that shares no code."""

import itertools
import random

import pytest
import sympy as sp

from ridgelib.symbolic import Derivation, Derivative, E, Noise, NotProved, Var, verify
from ridgelib.symbolic.notation import I, k, lam, n

A, B = sp.MatrixSymbol("A", k, k), sp.MatrixSymbol("B", k, k)
u, v = sp.MatrixSymbol("u", k, 1), sp.MatrixSymbol("v", k, 1)
a, b = sp.symbols("a b", real=True)
i, x = sp.Symbol("i", integer=True), sp.IndexedBase("x")
M = sp.ImmutableMatrix
VALUES = {A: M([[1, 2], [-3, 5]]), B: M([[2, -1], [7, 3]]), u: M([2, -3]), v: M([5, 1])}
VALUES |= {I: M(sp.eye(2)), k: 2}


def at(expr, **changes):
    return expr.xreplace(VALUES | {globals()[name]: new for name, new in changes.items()}).doit()


def word(rng, length=2):
    return sp.MatMul(I, *rng.choices([A, A.T, B, B.T], k=length))


def gradients(rng):
    W = word(rng)
    f = sp.MatMul(v.T, W, v) + sp.MatMul(u.T, W, v)
    claim = (W + rng.choice([W, W.T, W.T])) * v + rng.choice([W, W.T, W.T]) * u
    truth = M([at(f, v=M([a, b]))[0].diff(s).subs({a: 5, b: 1}) for s in (a, b)])
    return lambda: verify(Derivative(f, v), claim), truth == at(claim)


def moments(rng):
    """Four equally likely points have mean 0 and variance I."""
    points, W, noise = [M(p) for p in itertools.product([1, -1], repeat=2)], word(rng), Noise(v, 1)
    if rng.random() < 0.5:
        z, claim = W * v + u, rng.choice([W * W.T, W.T * W])
        truth = sum((at((z - u) * (z - u).T, v=p) for p in points), sp.zeros(2)) / 4
        return lambda: verify(Var(z), claim, [noise]), truth == at(claim)
    z = sp.MatMul(v, v.T + u.T, W, u, u.T)
    claim = rng.choice([W, W.T]) * u * u.T
    truth = sum((at(z, v=p) for p in points), sp.zeros(2)) / 4
    return lambda: verify(E(z), claim, [noise]), truth == at(claim)


def sums(rng):
    first, last, c = rng.choice([0, 1, k]), rng.choice([n, n - 1, n - 3]), rng.randint(1, 2)
    claim = sp.Sum(x[i], (i, first, last)) + c * (last - first + rng.choice([1, 1, 0]))
    total = sp.Sum(x[i] + c, (i, first, last))
    cases = [{n: rows, k: columns} for rows in (1, 4) for columns in (1, 3)]

    def value(expr, case):
        def add(term, limits):
            return sum(term.subs(i, j) for j in range(limits[1], limits[2] + 1))

        return expr.subs(case).replace(sp.Sum, add)

    return lambda: verify(total, claim), all(value(total, s) == value(claim, s) for s in cases)


def limits(rng):
    top, bottom = (rng.choice([1, b**2]) + rng.choice([1, 2, b**2]) * lam for _ in range(2))
    point = rng.choice([0, sp.oo])
    claim = sp.limit(top / bottom, lam, point)
    holds = all(sp.limit((top / bottom).subs(b, s), lam, point) == claim.subs(b, s) for s in (0, 2))
    return lambda: verify(sp.Limit(top / bottom, lam, point), claim), holds


def inequalities(rng):
    def form():
        return (
            rng.choice([a, -a, a * b, a**2, abs(a)])
            + rng.choice([b, -b, b**2])
            + rng.randint(-1, 1)
        )

    facts = [form() > 0, form() >= 0]
    claim = rng.choice([form(), facts[0].lhs + facts[1].lhs]) if sp.true not in facts else form()
    grid = [{a: sp.S(p) / 2, b: sp.S(q) / 2} for p in range(-4, 5) for q in range(-4, 5)]
    holds = all(claim.xreplace(s) > 0 for s in grid if all(f.xreplace(s) for f in facts))
    return lambda: Derivation(claim, assume=facts).bound(">", 0, ""), holds


def definiteness(rng):
    W = word(rng, 1)
    matrix = sp.MatMul(W.T, I + rng.choice([1, 1, -1]) * u * u.T, rng.choice([W, W, W.T]))
    holds = at(matrix).is_symmetric() and at(matrix).is_positive_semidefinite
    return lambda: Derivation(matrix).bound(">=", 0, ""), holds


def citations(rng):
    """A derivative is proved with b held fixed, and then cited where b has a definition."""
    f, value = rng.choice([a * b, a + b**2, a**2]), rng.choice([3, lam, a, a**2])
    proved = Derivation(Derivative(f, a)).step(f.diff(a), "")
    holds = sp.expand(f.subs(b, value).diff(a) - f.diff(a).subs(b, value)) == 0
    return lambda: Derivation(proved, where=[sp.Eq(b, value)]), holds


KINDS = [gradients, moments, sums, limits, inequalities, definiteness, citations]


@pytest.mark.parametrize("kind", KINDS)
def test_whatever_is_accepted_holds(kind):
    rng, verdicts = random.Random(0), set()
    for _ in range(12):
        prove, holds = kind(rng)
        try:
            prove()
        except NotProved:
            verdicts.add("refused")
        else:
            verdicts.add("accepted")
            assert holds
    assert verdicts == {"accepted", "refused"}
