"""From a tree to sympy. Only the operations listed here are ever applied."""

import re
from collections.abc import Callable
from contextlib import nullcontext
from fractions import Fraction
from typing import Any

import sympy as sp
from lark import Token, Tree

from ..clock import time_limit
from ..refusal import NotProved
from . import operations as op
from .names import Symbols, as_typed, plain_name
from .numerals import FRACTIONS, SUPERSCRIPTS, THOUSANDS
from .syntax import RELATIONS, Slip, fold, function_name, span

SECONDS, SHORT = 2, 60

_CONSTANTS = {"I": sp.Identity(op.ANY), "pi": sp.pi, "True": sp.true}
_CONSTANTS |= dict.fromkeys(["oo", "inf", "∞"], sp.oo)
_CONSTANTS |= {name: sp.Symbol(name, integer=True) for name in "ij"}
_RULES: dict[str, Callable[..., Any]] = {
    "add": op.add,
    "subtract": lambda left, right: op.add(left, -right),
    "negate": lambda value: -value,
    "beside": op.multiply,
    "times": op.multiply,
    "divide": op.divide,
    "power": op.power,
    "transpose": op.transpose,
    "absolute": op.FUNCTIONS["abs"],
    "length": op.length,
    "compare": op.compare,
    "derivative": lambda variable, function: op.derivative(function, variable),
    "partial": op.derivative,
}


def numeral(token: str) -> str:
    """A number token as plain digits, with a point or a slash."""
    if re.match(THOUSANDS, token):
        return re.sub(r"[,_\s]", "", token)
    return FRACTIONS.get(token, token.replace(",", ".").translate(str.maketrans(SUPERSCRIPTS)))


class Meaning:
    """The value of a tree, and all that it divides by, which sympy may since have cancelled."""

    def __init__(self, text: str, tree: Tree | Token, symbols: Symbols) -> None:
        self.text, self.symbols = text, symbols
        self.divisors: list[Any] = []
        self._inside: dict[int, Any] = {}
        # sympy can be slow to build a deep formula. A short one is slow only on a slow device.
        try:
            with time_limit(SECONDS) if len(text.strip()) > SHORT else nullcontext():
                #: The value while an I in it may still take its size from the other side.
                self.loose = self._guard(tree, _whole, fold(tree, self._leaf, self._node))
        except NotProved:
            raise Slip("That is too deeply nested to read in time.", text, *span(tree)) from None
        self.value = op.settle(self.loose)

    def _guard(self, part: Tree | Token, function: Callable[..., Any], *values: Any) -> Any:
        try:
            return function(*values)
        except op.Meaningless as problem:
            raise Slip(str(problem), self.text, *span(part)) from None
        except Exception:  # sympy has many ways to refuse what it is given.
            reason = "This has the wrong number or kind of parts."
            raise Slip(reason, self.text, *span(part)) from None

    def _leaf(self, token: Token) -> Any:
        if token.type in ("NUMBER", "SUPERSCRIPT"):
            return self._guard(token, _number, numeral(token))
        if token.type == "NAME":
            return self._look_up(token, token)
        if token.type == "INDEX":
            places = re.findall(r"\w+", token)
            return [sp.Integer(int(i)) if i.isdigit() else self._look_up(i, token) for i in places]
        return function_name(token) if token.type == "FUNCTION" else RELATIONS.get(token, token[:])

    def _look_up(self, name: str, token: Token) -> Any:
        known = _CONSTANTS | self.symbols
        if (value := known.get(plain_name(name))) is not None:
            return value
        base, _, index = (plain_name(part) for part in name.partition("_"))
        place = sp.Integer(int(index)) if index.isdecimal() else known.get(index)
        if base == "I" and place is not None:
            return self._guard(token, op.FUNCTIONS["Identity"], place)
        if isinstance(known.get(base), sp.IndexedBase) and place is not None:
            return self._guard(token, _entry, known[base], [place])
        choice = ", ".join(map(as_typed, self.symbols))
        advice = f" The symbols are {choice}." if 0 < len(self.symbols) < 20 else ""
        raise Slip(f"`{name}` has no meaning here.{advice}", self.text, *span(token))

    def _node(self, tree: Tree, *values: Any) -> Any:
        return self._guard(tree, self._apply, tree, *values)

    def _apply(self, tree: Tree, *values: Any) -> Any:
        rule, first = str(tree.data), tree.children[0]
        if rule in ("round", "brace"):
            return values[0]
        if rule == "square":  # [[1, 2]] is a row
            return _whole(values[0]).T if _is(first, "column") else values[0]
        if rule == "items":
            return values
        if rule == "column":
            return (values[0], *values[1])
        if rule == "index":
            return _entry(_whole(values[0]), values[1])
        if rule == "call":
            given = tree.children[1]
            spread = _is(given, "column") and self.text[span(given)[0]] == "("
            return self._call(values[0], *(values[1] if spread else [values[1]]))
        if rule == "method":
            return self._call(values[1], values[0], *(values[2] if values[2:] else ()))
        values = tuple(value if isinstance(value, str) else _operand(value) for value in values)
        if rule == "length":
            self._inside[id(tree)] = values[0]
        if rule == "power" and _is(first, "power"):
            raise op.Meaningless("Use brackets to show which power comes first.")
        if rule == "power" and _is(first, "length") and values[1] == 2:
            return op.squared_length(self._inside[id(first)])
        result = _RULES[rule](*values)
        if rule == "divide":
            self.divisors.append(op.scalar(values[1]))
        elif rule == "power" and values[1].is_negative:
            self.divisors.append(op.settle(values[0]))
        return result

    def _call(self, name: str, *arguments: Any) -> Any:
        if name not in ("Piecewise", "Sum"):
            arguments = tuple(map(_operand, arguments))
        if name in ("inv", "Rational") and arguments:
            self.divisors.append(op.settle(arguments[-1]))
        return op.FUNCTIONS[name](*arguments)


def _is(part: Tree | Token, rule: str) -> bool:
    return isinstance(part, Tree) and part.data == rule


def _whole(value: Any) -> Any:
    """A list becomes a column, once it is clear that it is not the arguments of a function."""
    if isinstance(value, tuple):
        return op.column(*map(_operand, value))
    if isinstance(value, sp.IndexedBase):
        return value
    if value.has(sp.nan, sp.zoo):
        raise op.Meaningless("That has no value. Look for a division by zero.")
    return value


def _operand(value: Any) -> sp.Expr:
    value = _whole(value) if isinstance(value, tuple) else value
    if isinstance(value, sp.IndexedBase):
        raise op.Meaningless(f"Say which term of the sequence, as in `{value}[i]`.")
    if not isinstance(value, sp.Expr):
        raise op.Meaningless("An equation or inequality cannot be part of a formula.")
    return value


def _entry(value: Any, places: list[Any]) -> Any:
    if isinstance(value, sp.IndexedBase):
        return value[tuple(places)]
    if value.shape == (1, 1) and not any(places):
        return op.scalar(value)
    try:
        return op.settle(value)[(*places, 0)[:2]]
    except IndexError:
        raise op.Meaningless("The matrix has no such entry.") from None


def _number(digits: str) -> sp.Rational:
    mantissa, _, exponent = digits.lower().partition("e")
    if len(mantissa) > op.HIGHEST_POWER or abs(int(exponent or 0)) > op.HIGHEST_POWER:
        raise op.Meaningless(f"A number may have {op.HIGHEST_POWER} digits at most.")
    return sp.Rational(*Fraction(digits).as_integer_ratio())
