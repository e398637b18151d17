"""Derivatives, limits, expectations and variances, each by a stated rule and never by sympy's."""

from functools import lru_cache
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef
from sympy.matrices.expressions.matexpr import MatrixElement

from ..language import Noise, Operation, difference, flat, is_matrix, symbols_in
from ..refusal import NotProved
from .reading import same_shape
from .scalars import Signs
from .words import Terms, Unknown, as_matrix, collect, flip, revealed, rotations, scalar

SLOPES = {
    sp.exp: sp.exp,
    sp.sin: sp.cos,
    sp.cos: lambda u: -sp.sin(u),
    sp.log: lambda u: 1 / u,
    sp.Abs: lambda u: u / sp.Abs(u),
}


def work_out(expr: Any, relations: list[Any], noises: list[Noise], signs: Signs) -> Any:
    """Replace each operation by its value. `relations` are the equations and inequalities given."""
    if not expr.has(Operation, sp.Limit):
        return expr
    if not isinstance(expr, Operation | sp.Limit):
        return expr.func(*(work_out(arg, relations, noises, signs) for arg in expr.args))
    name, body, *rest = ("Limit", *expr.args) if isinstance(expr, sp.Limit) else expr.args
    moving = rest[:1] or [noise.symbol for noise in noises]
    if not all(isinstance(x, sp.Symbol | sp.MatrixSymbol) and not x.is_integer for x in moving):
        raise NotProved("In ", expr, ", the variable must be a symbol that can vary smoothly.")
    if str(name) == "Derivative":  # an inequality, or the derivative's own value, only says where
        equations = [r for r in relations if isinstance(r, sp.Eq)]
        relations = [r for r in equations if not any(expr in flat(side) for side in r.args)]
    body = _written_out(work_out(body, relations, noises, signs), set(moving), relations, not rest)
    body = work_out(body, relations, noises, signs)
    if str(name) == "Limit":
        return _limit(body, rest[0], rest[1], signs)
    if rest and body.is_symbol and rest[0] != body == expr.args[1]:  # ∂RSS/∂β, with RSS undefined
        raise NotProved("Nothing says how ", body, " depends on ", rest[0], ". Define it first.")
    if rest:
        point = {rest[0]: same_shape(rest[0], work_out(rest[1], relations, noises, signs))[1]}
        return _derivative(body, rest[0], signs, point).xreplace(point)
    if not body.has(*moving):
        raise NotProved("Nothing in ", expr, " is random. Assume a model and its Noise.")
    return (_expectation if str(name) == "E" else _variance)(body, tuple(noises))


def _written_out(body: Any, moving: set[Any], relations: list[Any], random: bool) -> Any:
    """Put in every definition. Other symbols are held fixed, so none may be tied to `moving`."""
    for relation in relations:
        for name, value in (relation.args, relation.args[::-1]) * isinstance(relation, sp.Eq):
            lone = isinstance(name, sp.Symbol | sp.MatrixSymbol) and not name.is_integer
            if lone and name not in moving and not value.has(name):
                swap = {name: value if is_matrix(name) else _number(value)}
                others = [_with(swap, r) for r in relations if r is not relation]
                return _written_out(body.xreplace(swap), moving, others, random)
    tied, links = set(moving), [_names_in(r) for r in relations]
    if random and any(link & moving for link in links):
        raise NotProved("A fact restricts the noise. Give each random symbol a definition.")
    binding = [_names_in(r) for r in relations if not _has_slack(r, body, moving, links)]
    while reached := [link for link in binding if link & tied and link - tied]:
        tied = tied.union(*reached)
    if hidden := tied & _names_in(body) - moving:
        name, variable = min(hidden, key=str), min(moving, key=str)
        raise NotProved(name, " is not constant: a fact ties it to ", variable, ". Write it out.")
    return body


def _names_in(expr: Any) -> set[Any]:
    """An equation can tie an unknown function to a variable, as it can a symbol."""
    return symbols_in(expr) | {sp.Symbol(call.name) for call in expr.atoms(AppliedUndef)}


def _with(swap: dict[Any, Any], relation: Any) -> Any:
    return relation.func(*(side.xreplace(swap) for side in relation.args), evaluate=False)


def _has_slack(relation: Any, body: Any, moving: set[Any], links: list[set[Any]]) -> bool:
    """u = v + g is the inequality u > v, if g is positive and is used nowhere else."""
    terms = [term for side in relation.args if side.is_Add for term in side.args]
    spare = [g for g in terms if g.is_Symbol and g.is_positive and not body.has(g)]
    alone = [g for g in spare if sum(g in link for link in links) == relation.count(g) == 1]
    return bool(set(alone) - moving) and not moving & set(relation.args)


def _change(f: Any, x: Any, h: Any, signs: Signs, point: dict[Any, Any]) -> Any:
    """The part of f(x + h) − f(x) that is linear in h: the sum, product and chain rules."""

    def d(g: Any) -> Any:
        if not g.has(x):
            return sp.ZeroMatrix(*g.shape) if is_matrix(g) else sp.S.Zero
        args = g.args
        if g == x:
            return h
        if isinstance(g, sp.MatrixBase) and not is_matrix(x):
            return g.applyfunc(d)
        if isinstance(g, sp.Add):
            return g.func(*map(d, args))
        if isinstance(g, sp.Mul):
            parts = [
                g.func(*args[:i], d(a), *args[i + 1 :]) for i, a in enumerate(args) if a.has(x)
            ]
            return (sp.MatAdd if is_matrix(g) else sp.Add)(*parts)
        linear = isinstance(g, sp.Transpose | sp.Trace | sp.Sum | MatrixElement)
        if linear and not sp.Tuple(*args[1:]).has(x):
            return g.func(d(args[0]), *args[1:])
        if isinstance(g, sp.MatPow) and g.exp == -1:
            return sp.MatMul(-1, g, d(g.base), g)
        if isinstance(g, sp.MatPow) and g.exp.is_Integer and g.exp != 0:
            return d(sp.MatMul(*[g.base if g.exp > 0 else sp.Inverse(g.base)] * abs(g.exp)))
        if g.is_Pow or g.func in SLOPES:
            inside = signs.of(scalar(args[0].xreplace(point)))
            if g.is_Pow and (g.exp.is_Integer or inside == {1}):
                through_exponent = g * sp.log(g.base) * d(g.exp) if g.exp.has(x) else 0
                return g.exp * g.base ** (g.exp - 1) * d(g.base) + through_exponent
            smooth = inside == {1} or (g.func, inside) == (sp.Abs, {-1})
            if g.func in (sp.exp, sp.sin, sp.cos) or (g.func in SLOPES and smooth):
                return SLOPES[g.func](args[0]) * d(args[0])
        raise NotProved("No rule gives the derivative of ", g, ". It may have a corner or a jump.")

    return d(f)


def _derivative(f: Any, x: Any, signs: Signs, point: Any = None) -> Any:
    """By a matrix, it is the G for which the change is tr(hᵀG), or for a column f, Gᵀh."""
    if not is_matrix(x):
        return _change(f, x, sp.S.One, signs, point or {})
    h = sp.MatrixSymbol("\0h", *x.shape)
    change = _change(f, x, h, signs, point or {})
    if is_matrix(f) and f.shape != (1, 1):
        z = sp.MatrixSymbol("\0z", f.rows, 1)
        return _between(sp.Trace(sp.MatMul(z.T, change)), h, z)
    return as_matrix(_beside(scalar(_number(change)), h), x.shape)


def _number(expr: Any) -> Any:
    return sp.Trace(expr) if is_matrix(expr) else expr


def _beside(linear: Any, h: sp.MatrixSymbol) -> Terms:
    """The G for which a scalar that is linear in h equals tr(hᵀG)."""
    pairs = []
    for unknown in [u for u in linear.atoms(Unknown) if u.meaning.has(h)]:
        words = [w for w in rotations(unknown.word) + rotations(flip(unknown.word)) if w[0] == h.T]
        if not words:
            raise NotProved("There is no rule for single entries. Write it with whole matrices.")
        pairs.append((words[0][1:], linear.diff(unknown)))
    return collect(pairs)


def _between(bilinear: Any, a: sp.MatrixSymbol, b: sp.MatrixSymbol) -> sp.MatrixExpr:
    """The M for which a scalar that is linear in the columns a and b equals aᵀMb."""
    pairs = []
    for word, c in _beside(scalar(bilinear), a).items():
        if word[-1:] == (b,):
            pairs.append((word[:-1], c))
        else:
            pairs += [(word + flip(rest), d) for rest, d in _beside(c, b).items()]
    return as_matrix(collect(pairs), (a.rows, b.rows))


def _taylor(q: Any, noise: Noise) -> tuple[Any, Any, Any]:
    """The value, gradient and Hessian at 0 of a scalar that is quadratic in the noise."""
    x = noise.symbol
    if any(power.has(x) for power in q.atoms(sp.Function, sp.Pow, sp.MatPow) if not _whole(power)):
        raise NotProved("The noise is inside an inverse, a root or a function, in ", q, ".")
    gradient = _derivative(q, x, Signs())
    hessian = _derivative(gradient, x, Signs())
    if (hessian := hessian if is_matrix(x) else revealed(sp.expand(scalar(hessian)))).has(x):
        raise NotProved("That depends on more than the mean and the variance of ", x, ".")
    origin = {x: same_shape(x, sp.S.Zero)[1]}
    return q.xreplace(origin), gradient.xreplace(origin), hessian


def _whole(power: Any) -> bool:
    return isinstance(power, sp.Pow | sp.MatPow) and power.exp.is_Integer and power.exp > 0


def _inner(*factors: Any) -> Any:
    return sp.Trace(sp.MatMul(*factors)) if is_matrix(factors[0]) else sp.Mul(*factors)


@lru_cache(256)
def _expectation(body: Any, noises: tuple[Noise, ...]) -> Any:
    """E q(ε) = q(0) + ½ tr(HΣ), for q with constant Hessian H. For a matrix, q is aᵀMb."""
    if is_matrix(body):
        a, b = sp.MatrixSymbol("\0a", body.rows, 1), sp.MatrixSymbol("\0b", body.cols, 1)
        return _between(_expectation(_inner(a.T, body, b), noises), a, b)
    for noise in noises:
        value, _, hessian = _taylor(body, noise)
        body = value + _inner(hessian, noise.matrix) / 2
    return revealed(scalar(body))


@lru_cache(256)
def _variance(body: Any, noises: tuple[Noise, ...]) -> Any:
    """The definition, E (z − E z)(z − E z)ᵀ, or for normal noise gᵀΣg + ½ tr(HΣHΣ)."""
    noise, *others = [noise for noise in noises if body.has(noise.symbol)]
    if noise.normal and not others and (not is_matrix(body) or body.rows == 1):
        (_, g, H), S = _taylor(_number(body), noise), noise.matrix
        value = _inner(sp.Transpose(g) if is_matrix(g) else g, S, g) + _inner(H, S, H, S) / 2
        return same_shape(body, value)[1]
    mean = _expectation(body, noises)
    if not is_matrix(body):
        return _expectation((body - mean) ** 2, noises)
    error = difference(body, mean)
    return _expectation(sp.MatMul(error, sp.Transpose(error)), noises)


def _limit(body: Any, x: sp.Symbol, point: Any, signs: Signs) -> Any:
    """As t → 0, only the terms with the denominator's lowest power of t matter."""
    t = sp.Dummy("t")
    f = body if is_matrix(body) else scalar(body)
    if not (is_matrix(body) or point.has(x) or any(u.meaning.has(x) for u in f.atoms(Unknown))):
        f = f.xreplace({x: 1 / t if point in (sp.oo, -sp.oo) else scalar(point) + t})
        sides = sp.together(f).as_numer_denom()
        if all(side.is_polynomial(t) for side in sides):
            top, bottom = (sp.Poly(side, t) for side in sides)
            if signs.is_nonzero(bottom.EC()) and (top.is_zero or top.EM()[0] >= bottom.EM()[0]):
                return revealed(top.nth(bottom.EM()[0]) / bottom.EC())
    raise NotProved(
        "The only rule for a limit covers a ratio of polynomials with a finite limit, which must "
        "not depend on whether a parameter is zero."
    )
