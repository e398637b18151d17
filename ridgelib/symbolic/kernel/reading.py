"""Read a claim exactly as it is shown, and refuse one that has no clear meaning."""

from functools import lru_cache, reduce
from itertools import pairwise
from typing import Any

import sympy as sp

from ..language import Derivative, Operation, Scalar, formulas, indexes_in, is_matrix, symbols_in
from ..printing import decimal, joined, tex
from ..refusal import NotProved

NO_RULE = (sp.Integral, sp.Subs, sp.AccumBounds, sp.Order, sp.UnevaluatedExpr)
ARITHMETIC = (sp.Add, sp.Mul, sp.Pow, sp.Function)
MAX_POWER = 200


def exact(value: Any) -> Any:
    """`value` as a sympy expression whose sizes fit. A float is the decimal that it prints as."""
    try:
        expr = sp.sympify(value, strict=True)
    except sp.SympifyError:
        expr = None
    if not (isinstance(expr, sp.Expr) or is_matrix(expr)):
        raise TypeError(f"Expected a sympy expression or a number, but got {value!r}.")
    return _checked(expr)


@lru_cache(4096)
def _checked(expr: Any) -> Any:
    if any(not s.is_commutative or s.is_real is False for s in expr.atoms(sp.Symbol)):
        raise TypeError("Symbols stand for real numbers. Use a MatrixSymbol for a matrix.")
    expr = expr.xreplace({x: sp.Rational(decimal(x)) for x in expr.atoms(sp.Float)})
    expr = expr.replace(sp.Derivative, lambda f, *by: reduce(lambda g, v: Derivative(g, *v), by, f))
    finite = expr.replace(sp.Limit, lambda function, *_where: function)
    if expr.has(*NO_RULE, sp.I) or finite.has(sp.nan, sp.zoo, sp.oo, -sp.oo):
        raise NotProved("There is no rule for ", expr, ", or it is not a finite real number.")
    if any(p.exp.is_Rational and abs(p.exp) > MAX_POWER for p in expr.atoms(sp.Pow, sp.MatPow)):
        raise NotProved(f"Powers above {MAX_POWER} cannot be checked.")
    for node in sp.postorder_traversal(expr):
        _check_sizes(node)
    return expr


def misfit(problem: str, *exprs: Any) -> NotProved:
    sizes = ([m.rows, " × ", m.cols] if is_matrix(m) else ["a number"] for m in exprs)
    listed = joined(" and ", ([m, " is ", *size] for m, size in zip(exprs, sizes, strict=True)))
    return NotProved("The sizes do not fit: ", *listed, f", so {problem}.", kind="sizes")


def _check_sizes(node: Any) -> None:
    """sympy lets n × k times n × k pass, in case n = k."""
    matrices = [arg for arg in node.args if is_matrix(arg)]
    for a, b in pairwise(matrices):
        if isinstance(node, sp.MatMul) and a.cols != b.rows:
            raise misfit("they cannot be multiplied", a, b)
        if isinstance(node, sp.MatAdd | sp.HadamardProduct) and a.shape != b.shape:
            raise misfit("they cannot be combined entry by entry", a, b)
    if isinstance(node, sp.MatPow | sp.Trace | sp.Determinant):
        if matrices[0].rows != matrices[0].cols:
            raise misfit("it has no inverse, power, trace or determinant", matrices[0])
        if isinstance(node, Scalar) and node.arg.rows != 1:
            raise misfit("it is not a number", node.arg)
    if matrices and not is_matrix(node) and isinstance(node, ARITHMETIC):
        raise misfit("it is not a number. For a 1×1 matrix, write Scalar(...)", *matrices)
    if isinstance(node, Operation) and is_matrix(body := node.args[1]) and body.shape != (1, 1):
        columns = {"Var": [body], "Derivative": matrices[:2] if matrices[1:] else []}
        if any(m.cols != 1 for m in columns.get(node.args[0].name, [])):
            raise misfit("the result is not a matrix", *matrices[:2])


def same_shape(lhs: Any, rhs: Any) -> tuple[Any, Any]:
    """Read a scalar beside a matrix as a 1×1 matrix, or 0 as a zero matrix of any shape."""
    if not (is_matrix(lhs) or is_matrix(rhs)):
        return lhs, rhs
    shape = (lhs if is_matrix(lhs) else rhs).shape
    a, b = (
        s if is_matrix(s) else sp.ZeroMatrix(*shape) if s == 0 else sp.MatMul(s, sp.Identity(1))
        for s in (lhs, rhs)
    )
    if a.shape != b.shape:
        raise misfit("the two sides have different shapes", lhs, rhs)
    return a, b


def check_names(*items: Any) -> None:
    """Each name has one meaning. sympy tells symbols apart by properties that are not shown."""
    everything = formulas(*items)
    seen = {tex(i): i for i in everything.atoms(sp.Identity) if i.rows != 1}
    indexes = indexes_in(everything)
    for symbol in symbols_in(everything) - {i for i in indexes if i.is_Dummy}:
        if seen.setdefault(tex(symbol), symbol) != symbol:
            raise NotProved("Two different symbols are both written ", symbol, ". Use only one.")
    if clash := indexes & everything.free_symbols:
        raise NotProved(clash.pop(), " is used outside the sum that it indexes. Rename the index.")


def divisors(expr: Any) -> list[Any]:
    """Every matrix that the expression inverts and every scalar that it divides by."""
    powers = [p for p in expr.atoms(sp.MatPow, sp.Pow) if not p.exp.is_nonnegative]
    return sorted({p.base for p in powers if is_matrix(p) or p.base.is_zero is not False}, key=str)
