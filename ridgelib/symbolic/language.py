"""What a derivation can say that sympy cannot. Nothing here is worked out: the kernel does that."""

from dataclasses import dataclass
from typing import Any

import sympy as sp
from sympy.core.symbol import Str


def is_matrix(expr: Any) -> bool:
    return isinstance(expr, sp.MatrixExpr | sp.MatrixBase)


def flat(expr: Any) -> list[Any]:
    """The entries of a matrix that is written out, or else the expression alone."""
    return list(expr) if isinstance(expr, sp.MatrixBase) else [expr]


def difference(a: Any, b: Any) -> Any:
    """a − b, with nothing worked out by sympy."""
    return sp.MatAdd(a, sp.MatMul(-1, b)) if is_matrix(a) else a - b


def larger_first(sides: tuple[Any, Any], relation: str) -> tuple[Any, Any]:
    return sides[::-1] if "<" in relation else sides


class Operation(sp.Expr):
    """A derivative, expectation or variance. Its arguments are its name, its body, and the rest."""

    is_commutative = True

    def doit(self, **_hints: Any) -> "Operation":
        return self

    def _sympystr(self, printer: Any) -> str:
        return f"{self.args[0]}({', '.join(map(printer.doprint, dict.fromkeys(self.args[1:])))})"


class MatrixOperation(Operation, sp.MatrixExpr):
    is_commutative = False

    @property
    def shape(self) -> tuple[Any, Any]:
        name, body, *rest = self.args
        rows, columns = body.shape if is_matrix(body) else (sp.S.One, sp.S.One)
        if rest and is_matrix(rest[0]):
            return rest[0].shape if (rows, columns) == (1, 1) else (rest[0].rows, rows)
        return rows, rows if name.name == "Var" else columns


def _operation(name: str, *args: Any) -> Any:
    kind = MatrixOperation if any(map(is_matrix, args)) else Operation
    return kind(Str(name), *(sp.sympify(arg, strict=True) for arg in args))


def Derivative(function: Any, variable: Any, order: int = 1, *, at: Any = None) -> Any:
    """A derivative, left unevaluated. A gradient has the shape of its variable.

    Examples
    --------
    >>> from ridgelib.symbolic.notation import RSS, beta
    >>> Derivative(RSS, beta).shape, Derivative(RSS, beta, 2).shape
    ((k, 1), (k, k))
    """
    if order < 1:
        raise ValueError(f"The order of a derivative must be at least 1, not {order}.")
    body = Derivative(function, variable, order - 1) if order > 1 else function
    return _operation("Derivative", body, variable, variable if at is None else at)


def E(expr: Any) -> Any:
    """The expectation over the `Noise`, of anything that is at most quadratic in it."""
    return _operation("E", expr)


def Var(expr: Any) -> Any:
    """The variance over the `Noise`, of a number or a column."""
    return _operation("Var", expr)


class Scalar(sp.Trace):
    """A 1×1 matrix as a number, for a denominator or an inequality."""

    def doit(self, **_hints: Any) -> "Scalar":
        return self


@dataclass(frozen=True)
class MatrixFact:
    matrix: sp.MatrixExpr

    def __post_init__(self) -> None:
        object.__setattr__(self, "matrix", sp.sympify(self.matrix, strict=True))  # immutable


@dataclass(frozen=True)
class Invertible(MatrixFact):
    """The fact that `matrix` has an inverse, with the reason in words.

    sympy writes an inverse without asking whether it exists. A `Derivation` asks.

    Examples
    --------
    >>> from ridgelib.symbolic.notation import X
    >>> Invertible(X * X.T, because="the rows of $X$ are independent").matrix
    X*X.T
    """

    because: str = ""


class PositiveSemidefinite(MatrixFact):
    """The fact that `matrix` is symmetric, and vᵀMv ≥ 0 for every v."""


class PositiveDefinite(PositiveSemidefinite):
    """The fact that `matrix` is symmetric, and vᵀMv > 0 for every v but 0."""


def exceeds(big: Any, small: Any, strict: bool) -> Any:
    """The fact that `big` is above `small`, or at least `small`, for numbers or matrices."""
    if is_matrix(big):
        return (PositiveDefinite if strict else PositiveSemidefinite)(big - small)
    return (sp.Gt if strict else sp.Ge)(big, small, evaluate=False)


@dataclass(frozen=True)
class Noise:
    """The fact that `symbol` is random, with mean 0. For a column, a scalar `variance` is times I.

    Different noises are independent, and every other symbol is fixed. The variance of a quadratic
    depends on the distribution, so it needs ``normal=True``.
    """

    symbol: Any
    variance: Any
    normal: bool = False

    @property
    def matrix(self) -> Any:
        scaled = is_matrix(self.symbol) and not is_matrix(self.variance)
        return self.variance * sp.Identity(self.symbol.rows) if scaled else sp.S(self.variance)


def formulas(*items: Any) -> sp.Tuple:
    """The sympy objects in some expressions and facts."""
    symbols = [item.symbol for item in items if isinstance(item, Noise)]
    return sp.Tuple(*symbols, *(getattr(item, "matrix", item) for item in items))


def symbols_in(expr: Any) -> set[Any]:
    """The symbols that a reader sees. Those that only give a matrix its size are left out."""
    if isinstance(expr, sp.Symbol | sp.MatrixSymbol | sp.IndexedBase):
        return {expr}
    hidden = isinstance(expr, sp.Identity | sp.ZeroMatrix | sp.OneMatrix)
    return set() if hidden else set().union(*map(symbols_in, expr.args))


def indexes_in(expr: Any) -> set[Any]:
    return {i for total in expr.atoms(sp.Sum, sp.Product) for i in total.variables}
