"""TeX in the book's notation, with terms in the order that a person writes them."""

import re
from collections.abc import Iterable
from functools import reduce
from typing import Any, NamedTuple

import sympy as sp
from sympy.printing.latex import LatexPrinter

from .language import Derivative, Operation, Scalar, is_matrix, symbols_in

COMPOUND = (sp.Add, sp.Mul, sp.HadamardProduct, sp.KroneckerProduct, sp.Mod)
OPERATORS = (sp.Sum, sp.Product, sp.Limit, sp.Derivative)
RELATIONS = {"=": "=", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge"}
DEFINITENESS = {"=": "=", "<": r"\prec", "<=": r"\preceq", ">": r"\succ", ">=": r"\succeq"}
#: Words and formulas, in the order that they are read.
Phrase = list[Any]


class Claim(NamedTuple):
    lhs: Any
    relation: str
    rhs: Any

    def __str__(self) -> str:
        return " ".join(map(str, self))

    @property
    def sign(self) -> str:
        matrices = any(is_matrix(side) and side.shape != (1, 1) for side in self[::2])
        return (DEFINITENESS if matrices else RELATIONS)[self.relation]

    def _latex(self, printer: Any) -> str:
        return f"{printer._print(self.lhs)} {self.sign} {printer._print(self.rhs)}"


def joined(separator: str, phrases: Iterable[Phrase]) -> Phrase:
    return [part for phrase in phrases for part in (separator, *phrase)][1:]


def in_markdown(*parts: Any) -> str:
    return "".join(part if isinstance(part, str) else f"${tex(part)}$" for part in parts)


def decimal(number: sp.Float) -> str:
    """The shortest decimal that gives this float, which is what its author typed."""
    return str(float(number) if sp.Float(float(number)) == number else number)


def tex(expr: Any, **_settings: Any) -> str:
    r"""Write a sympy expression as TeX, in the book's notation.

    Examples
    --------
    >>> from ridgelib.symbolic.notation import X, I, lam
    >>> print(tex(lam * I + X.T * X))
    X^\top X + \lambda I
    """
    return str(_Blackboard().doprint(expr))


def use_notation() -> None:
    """Make a notebook show every sympy expression in the book's notation.

    Examples
    --------
    >>> use_notation()
    >>> sp.init_printing(pretty_print=False)  # back to plain text
    """
    sp.init_printing(use_latex="mathjax", latex_printer=tex, print_builtin=False)


def _count(expr: sp.Basic, name: str) -> int:
    """How many factors of the expression are symbols whose name starts with `name`."""
    if isinstance(expr, sp.Symbol | sp.MatrixSymbol):
        return int(expr.name.startswith(name))
    if isinstance(expr, sp.Pow | sp.MatPow) and expr.exp.is_Integer:
        return abs(int(expr.exp)) * _count(expr.base, name)
    counts = [_count(arg, name) for arg in expr.args]
    return sum(counts) if isinstance(expr, sp.Mul) else max(counts, default=0)


def _is_subtracted(term: sp.Expr) -> bool:
    return bool(term.could_extract_minus_sign())


def _kind(term: sp.Expr) -> list[int]:
    """Data first, then rising powers of β, then small changes, the penalty and noise."""
    return [_count(term, name) for name in ("varepsilon", "lambda", "delta", "beta")]


def in_order(terms: tuple[sp.Expr, ...]) -> list[sp.Expr]:
    """Sort terms by kind, and open with a plus sign, unless that puts a matrix penalty first."""

    def place(term: sp.Expr) -> tuple[Any, ...]:
        subscripts = re.findall(r"beta_(\d)", str(term))  # β₁², β₁β₂, β₂²
        spelling = str(term).lstrip("-0123456789*")
        return _kind(term), subscripts, _count(term, ""), _is_subtracted(term), spelling

    ordered = sorted(terms, key=place)
    opener = next((term for term in ordered if not _is_subtracted(term)), ordered[0])
    if opener.is_Matrix and _count(opener, "lambda") > _count(ordered[0], "lambda"):
        return ordered
    # Terms of the opener's kind move to the front with it.
    return sorted(ordered, key=lambda term: (term != opener, _kind(term) != _kind(opener)))


def _factor_order(factor: sp.Expr) -> tuple[Any, ...]:
    """Numbers, then n, λ and σ, then data and brackets, then β, and sums last."""
    base = factor.as_base_exp()[0]
    name = str(base).removeprefix("\\")
    leading = ("n", "lambda", "sigma")
    return (
        not factor.is_number,
        _reaches_right(base),
        _count(base, "beta") > 0,
        base.is_Add or base.is_Function or isinstance(base, sp.Trace),
        leading.index(name) if name in leading else len(leading),
        name,
    )


def _bracket(inside: str) -> str:
    opening, closing = "[]" if "(" in inside and "[" not in inside else "()"
    if re.search(r"\\frac|\\sum|\\begin", inside):
        return rf"\left{opening}{inside}\right{closing}"
    return rf"\bigl({inside}\bigr)" if "[" in inside else f"{opening}{inside}{closing}"


def _side_by_side(factors: list[str]) -> str:
    """Join factors, with a dot where 2 times 3 would read as 23, or 2 times ½ as 2½."""
    number = re.compile(r"\d|\\frac\{\d+\}\{\d+\}").match
    return factors[0] + "".join(rf" \cdot {f}" if number(f) else f" {f}" for f in factors[1:])


def _reaches_right(expr: sp.Basic) -> bool:
    """A sum, limit or derivative seems to apply to all that follows it."""
    if isinstance(expr, Operation):
        return expr.args[0].name == "Derivative" and not _named(expr)
    return isinstance(expr, OPERATORS) or (
        isinstance(expr, sp.Mul) and any(map(_reaches_right, expr.args))
    )


def _unwrapped(expr: Any) -> Any:
    """`Scalar` is not shown, so brackets depend on what it holds."""
    return expr.arg if isinstance(expr, Scalar) else expr


def _named(derivative: Operation) -> bool:
    body = derivative.args[1]
    return _named(body) if isinstance(body, Operation) and body.args[2:] else body.is_symbol


class _Blackboard(LatexPrinter):
    def _operand(self, expr: sp.Basic) -> str:
        """A factor or a base, bracketed if it is made of several parts."""
        if isinstance(expr, sp.MatAdd) and expr.rows == 1 and expr.cols != 1:
            # sympy stores (y − Xβ)ᵀ as yᵀ − βᵀXᵀ. Show it as it was typed.
            return self._raised(expr.T, r"\top")
        text = self._print(expr)
        compound = isinstance(expr, COMPOUND) or _unwrapped(expr).is_Add
        return _bracket(text) if compound or text[0] == "-" else text

    def _product(self, factors: list[sp.Basic]) -> str:
        texts = [self._operand(factor) for factor in factors]
        for i, factor in enumerate(factors[:-1]):
            texts[i] = _bracket(texts[i]) if _reaches_right(factor) else texts[i]
        return _side_by_side(texts)

    def _raised(self, base: sp.Basic, exponent: str) -> str:
        text = self._operand(base)
        raised = isinstance(base, sp.Transpose | sp.MatPow | sp.Adjoint) or text.endswith(r"^\top")
        if raised or _reaches_right(base):
            text = _bracket(text)
        return f"{text}^{exponent}"

    def _deal_with_super_sub(self, string: str, style: str = "plain") -> str:
        # A subscript that is a word, such as "ridge", is set upright.
        text = super()._deal_with_super_sub(string, style)
        return re.sub(r"_\{([A-Za-z]{3,})\}", r"_{\\text{\1}}", text)

    def _print_Add(self, expr: sp.Add, order: Any = None) -> str:
        terms = in_order(expr.args)
        texts = [_bracket(self._print(t)) if t.is_Add else self._print(t) for t in terms]
        for i, term in enumerate(terms[:-1]):
            texts[i] = _bracket(texts[i]) if term.has(sp.Limit) else texts[i]
        return texts[0] + "".join(f" - {t[1:]}" if t[0] == "-" else f" + {t}" for t in texts[1:])

    def _print_Mul(self, expr: sp.Expr) -> str:
        if not expr.is_commutative:
            return str(super()._print_Mul(expr))
        above, below = [], []
        number, factors = expr.as_coeff_mul()
        for factor in sorted(factors, key=_factor_order):
            base, exponent = factor.as_base_exp()
            if factor.is_Pow and exponent.is_negative:
                below.append(base**-exponent)
            else:
                above.append(factor)
        numerator, denominator = (
            ([sp.Integer(whole)] if whole != 1 else []) + rest
            for whole, rest in ((abs(number.p), above), (number.q, below))
        )
        sign = "-" if number < 0 else ""
        if not denominator:
            return sign + self._product(numerator or [sp.S.One])
        top, bottom = (
            self._print(side[0]) if len(side) == 1 else self._product(side or [sp.S.One])
            for side in (numerator, denominator)
        )
        return rf"{sign}\frac{{{top}}}{{{bottom}}}"

    def _print_MatMul(self, expr: sp.MatMul) -> str:
        scalar = sp.Mul(*(arg for arg in expr.args if not arg.is_Matrix))
        matrices = self._product([arg for arg in expr.args if arg.is_Matrix])
        if matrices == "1":  # the 1×1 identity
            return str(self._print(scalar))
        if scalar in (1, -1):
            return matrices if scalar == 1 else f"-{matrices}"
        text = self._print(scalar)
        bracketed = scalar.is_Add or scalar.has(Scalar) or _reaches_right(scalar)
        return _side_by_side([_bracket(text) if bracketed else text, matrices])

    def _print_Transpose(self, expr: sp.Transpose) -> str:
        return self._raised(expr.arg, r"\top")

    def _print_MatPow(self, expr: sp.MatPow) -> str:
        return self._raised(expr.base, f"{{{self._print(expr.exp)}}}")

    def _print_Identity(self, expr: sp.Identity) -> str:
        return {"1": "1", "n": "I_n"}.get(str(expr.rows), "I")

    def _print_ZeroMatrix(self, expr: sp.ZeroMatrix) -> str:
        return "0"

    def _print_Limit(self, expr: sp.Limit) -> str:
        function, variable, point, side = expr.args
        only_way = point.is_infinite or (point == 0 and variable.is_positive and str(side) == "+")
        target = self._print(point)
        if not only_way and str(side) != "+-":
            target = f"{{{self._operand(point)}}}^{side}"
        text = self._operand(function) if _unwrapped(function).is_Add else self._print(function)
        return rf"\lim_{{{self._print(variable)} \to {target}}} {text}"

    def _print_Sum(self, expr: sp.Sum) -> str:
        return str(super()._print_Sum(sp.Sum(_unwrapped(expr.function), *expr.limits)))

    def _print_OneMatrix(self, expr: sp.OneMatrix) -> str:
        column, row = r"\mathbf{1}" * (expr.rows != 1), r"\mathbf{1}^\top" * (expr.cols != 1)
        return f"{column} {row}".strip() or "1"

    def _print_Float(self, expr: sp.Float) -> str:
        return re.sub(r"e\+?(-?\d+)", r" \\cdot 10^{\1}", decimal(expr))

    def _print_Pow(self, expr: sp.Pow) -> str:
        if isinstance(expr.base, Scalar | Operation) and expr.exp != -1:
            return f"{_bracket(self._print(expr.base))}^{{{self._print(expr.exp)}}}"
        return str(super()._print_Pow(expr))

    def _print_Derivative(self, expr: sp.Derivative) -> str:
        return self._print(reduce(lambda f, by: Derivative(f, *by), expr.variable_count, expr.expr))

    def _print_Operation(self, expr: Operation) -> str:
        name, body, *rest = expr.args
        if not rest:
            return rf"\operatorname{{{name}}}" + _bracket(self._print(body))
        x, point = map(self._print, rest)
        d = "d" if symbols_in(body) == {rest[0]} and not is_matrix(expr) else r"\partial"
        top, bottom = d, f"{d} {x}"
        if isinstance(body, Operation) and body.args[2:] == (rest[0], rest[0]):
            body, top = body.args[1], f"{d}^2"
            bottom = rf"{bottom} \, {bottom}^\top" if is_matrix(rest[0]) else f"{d} {{{x}}}^2"
        inside = self._print(body) if body.is_symbol else self._operand(body)
        text = (
            rf"\frac{{{top} {inside}}}{{{bottom}}}"
            if body.is_symbol
            else rf"\frac{{{top}}}{{{bottom}}} {inside}"
        )
        return text if x == point else rf"\left. {text} \right|_{{{x} = {point}}}"

    def _print_Scalar(self, expr: Scalar) -> str:
        return self._print(expr.arg)

    def _print_Trace(self, expr: sp.Trace) -> str:
        return r"\operatorname{tr}" + _bracket(self._print(expr.arg))
