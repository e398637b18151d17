"""Whether a scalar is zero, and what sign it has. Each scalar here has been multiplied out."""

import itertools
import math
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

import sympy as sp
from sympy.polys.rings import PolyRing

#: An expression that is at least 0, and whether it is strictly above.
Inequality = tuple[sp.Expr, bool]
ANY_SIGN = frozenset({-1, 0, 1})


@lru_cache(4096)
def numerator(expr: sp.Expr) -> sp.Expr:
    top = sp.together(expr).as_numer_denom()[0]
    opaque = top.is_number or top.has(sp.Function, sp.NumberSymbol) or not top.is_polynomial()
    if not opaque and all(power.exp.is_Integer for power in top.atoms(sp.Pow)):
        return PolyRing(list(top.free_symbols), sp.QQ).from_expr(top).as_expr()  # far quicker
    return sp.expand(top)


def is_zero(expr: sp.Expr, zeros: Iterable[sp.Expr] = (), nonzero: Iterable[sp.Expr] = ()) -> bool:
    """Whether `expr` is 0 wherever all of `zeros` are, and none of `nonzero` is."""
    top = numerator(expr)
    if top == 0 or ((top.is_number or not top.is_polynomial()) and sp.simplify(top) == 0):
        return True
    if top.has(sp.Piecewise):  # which cannot be an unknown of a polynomial
        return False
    tops = [t for zero in zeros if (t := numerator(zero)) != 0 and not t.has(sp.Piecewise)]
    if not tops or (top != 1 and not top.free_symbols & sp.Tuple(*tops).free_symbols):
        return False
    # The extra equation t·(product) = 1 tells the Gröbner basis what it may divide by.
    symbols = sp.Tuple(*tops).free_symbols
    units = [numerator(x) for x in nonzero if x.free_symbols & symbols]
    units += [symbol for symbol in symbols if symbol.is_zero is False]
    tops.append(sp.Dummy("t") * math.prod(set(units)) - 1)
    _, found = sp.parallel_poly_from_expr([*tops, top])
    return sp.groebner(tops, *found.gens, order="grevlex", domain=sp.QQ).contains(top)


class Signs:
    """The signs that a scalar can have, given some inequalities and some scalars that are not 0."""

    def __init__(self, known: Iterable[Inequality] = (), nonzero: Iterable[sp.Expr] = ()) -> None:
        self.known, self.nonzero = list(dict.fromkeys(known)), list(nonzero)
        self.of = cache(self._of)
        self._units = {_up_to_sign(base) for x in self.nonzero for base in _factors(x)}

    def above(self, expr: sp.Expr, strict: bool = True) -> bool:
        return self.of(expr) <= ({1} if strict else {0, 1})

    def is_nonzero(self, expr: sp.Expr) -> bool:
        return 0 not in self.of(expr)

    def _of(self, expr: sp.Expr) -> frozenset[int]:
        signs = _by_form(expr, self.of) - ({0} if _up_to_sign(expr) in self._units else set())
        if len(signs) > 1 and (factored := sp.factor(expr)) != expr and not factored.is_Add:
            signs &= _by_form(factored, self.of)
        if len(signs) > 1 and (self.known or expr.is_Add):
            cases = {1: [(expr, True)], -1: [(-expr, True)], 0: [(expr, False), (-expr, False)]}
            signs = frozenset(s for s in signs if self.allow(cases[s], s == 0 or expr.is_real))
        return signs

    def allow(self, extra: list[Inequality], is_real: bool = True) -> bool:
        """False if these inequalities contradict the known ones. Each product is one unknown."""
        facts = [*self.known, *extra]
        for gap, strict in list(facts):
            top, bottom = sp.together(gap).as_numer_denom()
            facts += [(top, strict)] if bottom != 1 and bottom.is_nonnegative else []
            facts += [(gap - 1, False)] if strict and gap.is_integer else []
        moduli = [x for gap, _ in facts for x in gap.atoms(sp.Abs) if x.args[0].is_real]
        corners = [(x + side * x.args[0], False) for x in set(moduli) for side in (1, -1)]
        rows = [(_linear(gap), strict) for gap, strict in facts + corners]
        products = {product for row, _ in rows for product in row} | {sp.S.One}
        if len(products) < 20 and any(not product.is_Atom for product in products):
            signed = [(s, True) for s in sp.Tuple(*products).free_symbols if s.is_positive]
            factors = self.known + signed + corners + (extra if is_real else [])
            bare = {x: x.args[0] for x in moduli}
            useful = {product.xreplace(bare) for product in products}
            for (a, strict), (b, also) in itertools.combinations_with_replacement(factors, 2):
                if all(product.xreplace(bare) in useful for product in _linear(a * b)):
                    rows.append((_linear(a * b), strict and also))
        for product, side in itertools.product(products - {sp.S.One}, (1, -1)):
            if -side not in (signs := _by_form(product, _by_form)):
                least = 1 if 0 not in signs and product.is_integer else 0
                rows.append((_linear(side * product - least), 0 not in signs and not least))
        return _solvable(rows)


def _up_to_sign(expr: sp.Expr) -> frozenset[sp.Expr]:
    return frozenset({expr, -expr})


def _factors(expr: sp.Expr) -> list[sp.Expr]:
    factors = sp.Mul.make_args(sp.factor(expr))
    return [expr, *(f.base if f.is_Pow and f.exp.is_number else f for f in factors)]


def _by_form(expr: sp.Expr, of: Any = None) -> frozenset[int]:
    """The signs left open by the declared symbols, and by the signs of terms or factors."""
    of = of or _by_form
    ruled_out = {1: expr.is_nonpositive, -1: expr.is_nonnegative, 0: expr.is_zero is False}
    signs = frozenset(sign for sign in ANY_SIGN if not ruled_out[sign])
    if len(signs) > 1 and expr.is_Mul:
        return signs & {math.prod(choice) for choice in itertools.product(*map(of, expr.args))}
    if len(signs) > 1 and expr.is_Add and not {1, -1} <= (seen := set().union(*map(of, expr.args))):
        return signs & (seen - {0} if any(0 not in of(term) for term in expr.args) else seen)
    if len(signs) > 1 and expr.is_Pow and expr.exp.is_Rational:
        base = of(expr.base) - ({0} if expr.exp < 0 else set())
        if -1 not in base or (expr.exp.is_Integer and (expr.base.is_real or 1 not in base)):
            return signs & {sign ** abs(expr.exp.p) for sign in base}
        return signs if 0 in base else signs - {0}
    return signs


@cache
def _linear(expr: sp.Expr) -> dict[sp.Expr, Any]:
    return {term: c for term, c in sp.expand(expr).as_coefficients_dict().items() if c}


def _solvable(rows: list[tuple[dict[sp.Expr, Any], bool]]) -> bool:
    """Fourier–Motzkin: add up pairs of inequalities so that one unknown after another cancels."""
    while len(rows) < 300 and (unknowns := {u for row, _ in rows for u in row} - {sp.S.One}):
        u = min(unknowns, key=lambda u: (sum(u in row for row, _ in rows), u.sort_key()))
        up, down = ([(r, s) for r, s in rows if side * r.get(u, 0) > 0] for side in (1, -1))
        rows = [(row, strict) for row, strict in rows if u not in row]
        for (a, strict), (b, also) in itertools.product(up, down):
            total = {v: a.get(v, 0) / a[u] - b.get(v, 0) / b[u] for v in {*a, *b}}
            rows.append(({v: c for v, c in total.items() if c}, strict or also))
    numbers = [(row.get(sp.S.One, 0), strict) for row, strict in rows if set(row) <= {sp.S.One}]
    return all(number > 0 if strict else number >= 0 for number, strict in numbers)
