"""What a proof may take for granted, and how that turns an expression into plain algebra."""

import operator
from functools import cache, reduce
from typing import Any

import sympy as sp

from ..language import (
    Invertible,
    Noise,
    Operation,
    PositiveDefinite,
    PositiveSemidefinite,
    formulas,
    indexes_in,
    is_matrix,
)
from ..refusal import NotProved
from .calculus import work_out
from .reading import MAX_POWER, exact, misfit, same_shape
from .scalars import Inequality, Signs, numerator
from .words import Unknown, revealed, scalar

ORDER = sp.Gt | sp.Ge | sp.Lt | sp.Le


class Facts:
    """The facts that a step may use, by kind. Definitions are substituted.

    The `setting` is what stands above the lines. It alone says which symbols move with a variable
    and which are random, so it gives each derivative, limit and expectation its meaning.
    """

    def __init__(self, usable: tuple[Any, ...], setting: tuple[Any, ...]) -> None:
        facts, stated = ([_read(f) for f in fs if f is not sp.true] for fs in (usable, setting))
        self.noises = [fact for fact in stated if isinstance(fact, Noise)]
        self._relations = [fact for fact in stated if isinstance(fact, sp.Eq | ORDER)]
        self._values: dict[Any, Any] = {}
        gaps = [(f.gts - f.lts, f.rel_op in "<>") for f in facts if isinstance(f, ORDER)]
        unequal = [f.args for f in facts if isinstance(f, sp.Ne)]
        nonzero = [a - b for a, b in unequal if not is_matrix(a)]
        # Calculus comes before any substitution, so it has its own signs.
        later = (Operation, sp.Limit, sp.Sum)
        simple = [(scalar(gap), strict) for gap, strict in gaps if not gap.has(*later)]
        self._before = Signs(simple, [scalar(x) for x in nonzero if not x.has(*later)])
        positive = [f for f in facts if isinstance(f, PositiveSemidefinite | Noise)]
        equal = [f.args for f in facts if isinstance(f, sp.Eq)]
        equal += [(sp.Transpose(f.matrix), f.matrix) for f in positive if is_matrix(f.matrix)]
        unsolved = [sides for sides in equal if not self._solve(*map(self._substituted, sides))]
        for symbol in [s for s in self._values if not is_matrix(s)]:  # its sign stays behind
            gaps += [(s, bool(s.is_positive)) for s in (symbol, -symbol) if s.is_nonnegative]
            nonzero += [symbol] if symbol.is_zero is False else []
        self.signs, self.plain = self._before, self._plain
        self.equations = [same_shape(self.plain(a), self.plain(b)) for a, b in unsolved]
        self.definite = [(self.plain(f.matrix), isinstance(f, PositiveDefinite)) for f in positive]
        self.invertible = [self.plain(f.matrix) for f in facts if isinstance(f, Invertible)]
        self.invertible += [matrix for matrix, strict in self.definite if strict]
        self.nonzero_matrices = [self.plain(a - b) for a, b in unequal if is_matrix(a)]
        self._zeros = [traced(a) - traced(b) for a, b in self.equations if is_number(a)]
        self.gaps = [(self.plain(gap), strict) for gap, strict in gaps] + self.definite
        known: list[Inequality] = [(traced(gap), strict) for gap, strict in self.gaps]
        known += [(side * zero, False) for zero in self._zeros for side in (1, -1) if zero != 0]
        self.nonzero = [self.plain(x) for x in nonzero]
        units = [*map(scalar, self.nonzero), *(gap for gap, strict in known if strict)]
        units += [traced(m) for m in self.invertible if m.rows == 1]
        self.signs = Signs(known, units)
        self.plain = cache(self._plain)
        self._check_sums(formulas(*facts))
        self._check_noises()

    def _check_noises(self) -> None:
        random = [noise.symbol for noise in self.noises]
        variances = sp.Tuple(*(self.plain(noise.matrix) for noise in self.noises))
        if len(set(random)) < len(random) or variances.has(*random):
            raise NotProved("Each noise needs one variance, and that must not be random.")
        if signed := [x for x in random if x.is_nonnegative or x.is_nonpositive]:
            raise NotProved("The sign declared for ", signed[0], " contradicts its mean of 0.")

    def _solve(self, lhs: Any, rhs: Any) -> bool:
        """Turn an equation into a substitution, if it can be solved for a symbol."""
        solved = [pair for pair in ((lhs, rhs), (rhs, lhs)) if pair[0].is_symbol]
        if not is_matrix(lhs):
            top = numerator(scalar(lhs - rhs))
            for s in sorted(top.free_symbols, key=lambda s: (bool(s.is_nonnegative), str(s))):
                if top.is_polynomial(s) and top.diff(s).is_zero is False and not top.diff(s).has(s):
                    solved.append((s, revealed(-top.xreplace({s: 0}) / top.diff(s))))
        for symbol, value in solved:
            must_stay = isinstance(symbol, Unknown | sp.Indexed) or symbol.is_integer
            if not (must_stay or value.has(symbol)):
                self._values = {s: v.xreplace({symbol: value}) for s, v in self._values.items()}
                self._values[symbol] = value
                return True
        return False

    def scalar_zeros(self, *sides: Any) -> list[Any]:
        """The scalars known to be 0, with the entries of any equation as explicit as `sides`."""
        explicit = [(a, b) for a, b in self.equations if is_matrix(a) and is_explicit(a, b, *sides)]
        return self._zeros + [scalar(x) for a, b in explicit for x in entries(a) - entries(b)]

    def worked_out(self, expr: Any) -> Any:
        return work_out(exact(expr), self._relations, self.noises, self._before)

    def _substituted(self, expr: Any) -> Any:
        expr = self.worked_out(expr).xreplace(self._values)
        if expr.has(sp.nan, sp.zoo):
            raise NotProved("The given facts make a denominator zero.")
        return expr

    def _plain(self, expr: Any) -> Any:
        """The expression with no calculus, no defined symbol and no case that the facts settle."""
        self._check_sums(expr)
        return sp.bottom_up(self._substituted(expr), self._settled)

    def _check_sums(self, expr: Any) -> None:
        for total in expr.atoms(sp.Sum, sp.Product):
            for index, first, last in total.limits:
                count, typical = last - first + 1, first + sp.Dummy(integer=True, nonnegative=True)
                whole = first.is_integer and last.is_integer
                if not (whole and sp.check_assumptions(typical, index)):
                    raise NotProved("A sum must run over whole numbers that ", index, " can equal.")
                if not self.signs.above(scalar(count), strict=False):
                    raise NotProved("The number of terms, ", count, ", may be negative.")

    def _settled(self, node: Any) -> Any:
        args = node.args
        if isinstance(node, sp.Sum | sp.Product):
            return reduce(lambda f, limits: _summed(node.func, f, *limits), args[1:], args[0])
        if isinstance(node, sp.Abs | sp.sign):
            signs = self.signs.of(scalar(args[0]))
            if len(signs - {0} if isinstance(node, sp.Abs) else signs) == 1:
                return sp.S(sum(signs)) * (args[0] if isinstance(node, sp.Abs) else 1)
        if isinstance(node, sp.Max | sp.Min):
            side = 1 if isinstance(node, sp.Max) else -1
            for a in args:
                if all(self.signs.above(scalar(side * (a - b)), strict=False) for b in args):
                    return a
        if isinstance(node, sp.Rel):  # the condition of a piece
            truths = {node.func(sign, 0) for sign in self.signs.of(scalar(node.lhs - node.rhs))}
            return truths.pop() if len(truths) == 1 else node
        if isinstance(node, sp.Trace | sp.Determinant) and is_explicit(node):
            return entries(node)
        if isinstance(node, sp.MatMul | sp.MatAdd | sp.MatPow) and node.has(sp.BlockMatrix):
            if any(power.has(sp.BlockMatrix) for power in node.atoms(sp.MatPow)):
                raise NotProved("Inverses and powers of block matrices cannot be checked.")
            return sp.block_collapse(node)
        return node


def _summed(kind: Any, term: Any, index: Any, first: Any, last: Any) -> Any:
    """A sum or product with few terms is written out."""
    if (count := last - first + 1).is_Integer and count <= 100:
        terms = [term.subs(index, first + i) for i in range(count)]
        return sp.Add(*terms) if kind is sp.Sum else sp.Mul(*terms)
    return kind(term, (index, first, last))


def _read(fact: Any) -> Any:
    if fact is sp.false:
        raise NotProved("A given fact is false as it stands. ", DECIDED_FALSE)
    if isinstance(fact, sp.Rel):
        return fact.func(*same_shape(exact(fact.lhs), exact(fact.rhs)), evaluate=False)
    if not isinstance(fact, Invertible | PositiveSemidefinite | Noise):
        raise TypeError(
            f"A fact is a sympy Eq, an inequality, or the like of Invertible, not {fact!r}. "
            "Write Eq(a, b), not a == b."
        )
    matrix = exact(fact.matrix)
    if isinstance(fact, Noise):
        same_shape(matrix, fact.symbol * (fact.symbol.T if is_matrix(fact.symbol) else 1))
    elif not (is_matrix(matrix) and is_square(matrix)):
        raise misfit("it is not a square matrix", matrix)
    return fact


DECIDED_FALSE = (
    "sympy made it False before it could be checked. It does so if the sides differ in size, "
    "and to sympy 0 is a number, never a matrix: write `zero`, ZeroMatrix(rows, columns), or "
    "Eq(left, 0, evaluate=False). It also does so if the signs declared on symbols rule it out."
)


def is_number(expr: Any) -> bool:
    return not is_matrix(expr) or expr.shape == (1, 1)


def is_square(expr: Any) -> bool:
    return not is_matrix(expr) or expr.rows == expr.cols


def traced(expr: Any) -> Any:
    if is_matrix(expr):
        expr = entries(sp.Trace(expr)) if is_explicit(expr) else sp.Trace(expr)
    return scalar(expr)


def matrices_in(expr: Any) -> list[Any]:
    parts = expr.blocks if isinstance(expr, sp.BlockMatrix) else expr.args
    return [expr] * is_matrix(expr) + [m for part in parts for m in matrices_in(part)]


def is_explicit(*exprs: Any) -> bool:
    """Whether every size is a number, and some matrix is written out entry by entry."""
    matrices = matrices_in(sp.Tuple(*exprs))
    fixed = all(sp.S(side).is_Integer for matrix in matrices for side in matrix.shape)
    return fixed and any(isinstance(matrix, sp.MatrixBase) for matrix in matrices)


def _by_entry(symbol: Any) -> Any:
    return symbol.as_explicit() if is_matrix(symbol) else symbol


def entries(expr: Any, value_of: Any = _by_entry) -> Any:
    """Do the arithmetic entry by entry, asking `value_of` for each symbol."""
    if isinstance(expr, sp.Symbol | sp.MatrixSymbol):
        return value_of(expr)
    if isinstance(expr, sp.Indexed):
        return value_of(expr.base[tuple(entries(i, value_of) for i in expr.indices)])
    if isinstance(expr, sp.Sum | sp.Product):
        *inner, (index, *ends) = expr.limits
        term = expr.func(expr.function, *inner) if inner else expr.function
        written = _summed(expr.func, term, index, *(entries(end, value_of) for end in ends))
        return entries(written, value_of) if index not in indexes_in(written) else written
    if isinstance(expr, sp.MatrixBase):
        return expr.applyfunc(lambda entry: entries(entry, value_of))
    if isinstance(expr, sp.BlockMatrix):
        grid = [[entries(block, value_of) for block in row] for row in expr.blocks.tolist()]
        return sp.ImmutableMatrix(sp.BlockMatrix(grid))
    args = [entries(arg, value_of) for arg in expr.args]
    if isinstance(expr, sp.MatAdd | sp.MatMul):
        return reduce(operator.add if isinstance(expr, sp.MatAdd) else operator.mul, args)
    if isinstance(expr, sp.MatPow) and args[1].is_Integer and args[1] < 0:
        # sympy's own inverse takes many seconds on a 3×3 matrix of symbols.
        if numerator(scalar(determinant := args[0].det(method="berkowitz"))) == 0:
            raise NotProved(expr.base, " is singular, so its inverse does not exist.")
        return (args[0].adjugate() / determinant) ** -args[1]
    if isinstance(expr, sp.Pow | sp.MatPow) and args[1].is_Rational and abs(args[1]) > MAX_POWER:
        raise NotProved("The power ", expr, " is too large to work out.")
    value = expr.func(*args) if args else expr
    if isinstance(value, sp.Trace):
        return value.arg.trace()
    if isinstance(value, sp.Determinant):
        return value.arg.det(method="berkowitz")
    return value.as_explicit() if isinstance(value, sp.MatrixExpr) else value
