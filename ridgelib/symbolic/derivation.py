"""A chain of verified lines, shown as on a blackboard."""

import copy
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import sympy as sp

from . import layout
from .clock import time_limit
from .conditions import FIXED_SIZE, declared, held_fixed, in_words, scope
from .kernel.facts import DECIDED_FALSE
from .kernel.positivity import DEFINITE, can_divide_by, consistent, positivity
from .kernel.reading import check_names, exact, same_shape
from .language import Invertible, exceeds, formulas, larger_first, symbols_in
from .layout import Line
from .output import Output, Shown
from .printing import RELATIONS, Phrase, tex
from .proof import check_meaning, establish, needed_by, nonzero
from .refusal import NotProved

#: One letter or word, with perhaps a subscript. Any other name says something, and is a premise.
PLAIN_NAME = re.compile(r"(\\(mathrm|text)\{[A-Za-z ]+\}|\\?[A-Za-z]+)(_\w|_\{\w+\})?")


class Derivation(Output):
    r"""Lines of algebra, each verified from the line before.

    Parameters
    ----------
    start : sympy expression, sympy.Eq or Derivation
        An expression to rewrite, an equation to reason from, or a derivation whose result to
        reason from. An equation is a premise: it is not checked, and is marked so.
    reason : str
        Where the first line comes from. Reasons are Markdown, so ``$...$`` is mathematics.
    name : str, optional
        TeX for what a starting expression is called. A new letter or word is marked as a
        definition, and anything else as a premise.
    assume : list
        Facts that every step may use, as in `verify`. They must cover each inverse and each
        denominator, unless `assume_defined` is true, which adds what is missing to them.
    where : list of sympy.Eq
        Definitions, each with a single symbol on its left.
    using : list of Derivation
        Earlier results. Their assumptions, definitions and premises come along.
    size : str, optional
        Says that scalar algebra stands for a special case, such as ``"two columns"``.

    Examples
    --------
    >>> from ridgelib.symbolic.notation import X, y, lam, beta_ridge, eq26, orthonormal
    >>> start = Derivation(eq26, "equation (26)", assume=[orthonormal])
    >>> start.step(X.T * y / (1 + lam), "use the assumption").result
    Eq(betahat_ridge, 1/(lambda + 1)*X.T*y)
    """

    def __init__(
        self,
        start: Any,
        reason: str = "",
        *,
        name: str = "",
        assume: Iterable[Any] = (),
        where: Iterable[sp.Eq] = (),
        using: Iterable["Derivation"] = (),
        size: str = "",
        assume_defined: bool = False,
    ) -> None:
        self.assumptions, self.definitions = tuple(assume), tuple(where)
        self.lines: tuple[Line, ...] = ()
        self.premises: tuple[sp.Eq, ...] = ()
        self.cited: tuple[Derivation, ...] = ()
        self._source = start if isinstance(start, Derivation) else None
        self._size, self._assume_defined = size, assume_defined
        self._cite(using)
        role = "definition" if start in self.definitions else "premise"
        if isinstance(start, Derivation):
            self._cite([start])
            self.cited = self.cited[:-1]  # it is the first line, which only the next may use
            start, role = start.result, "cited"
        _refuse_decided(start)
        if isinstance(start, sp.Eq):
            if name:
                raise NotProved("An equation has its own left side, so it cannot take a `name`.")
            self.premises += (start,) * (role == "premise")
            line = Line(start.lhs, "=", start.rhs, reason, role)
        elif isinstance(start, sp.logic.boolalg.Boolean) and not start.is_symbol:
            raise TypeError("Start from an expression or an Eq. For an inequality, use `bound`.")
        else:
            exact(start)
            named = "definition" if PLAIN_NAME.fullmatch(name) else "premise"
            role = named if name else "start"
            line = Line(name or None, "=", sp.sympify(start), reason, role)
        self._lhs = start.lhs if isinstance(start, sp.Eq) else line.rhs
        with time_limit():
            self._keep_meanings(filter(None, (*self.cited, self._source)))
            self._add(line)

    def step(self, line: Any, reason: str, using: Iterable["Derivation"] = ()) -> "Derivation":
        """Return the derivation with one more line, or raise `NotProved`.

        An expression must equal the right side of the last line. An ``Eq`` must follow from the
        last line. `using` cites earlier derivations.
        """
        with self._longer(reason, using) as longer:
            _refuse_decided(line)
            if not isinstance(line, sp.Eq):
                establish(self.result.rhs, "=", line, longer._usable, longer._setting)
                longer._add(Line(None, "=", sp.sympify(line), reason, "step"))
                return longer
            last = (self.result,) * (self._lhs != self.result.rhs)
            establish(line.lhs, "=", line.rhs, longer._usable + last, longer._setting)
            longer._lhs = line.lhs
            longer._add(Line(line.lhs, "=", line.rhs, reason, "step"))
            return longer

    def bound(
        self, relation: str, value: Any, reason: str, using: Iterable["Derivation"] = ()
    ) -> "Derivation":
        """End with ``<``, ``<=``, ``>`` or ``>=``. A matrix above 0 is positive definite."""
        if relation not in RELATIONS or relation == "=":
            raise ValueError(f"relation must be one of <, <=, >, >=, not {relation!r}.")
        with self._longer(reason, using) as longer:
            establish(self.result.rhs, relation, value, longer._usable, longer._setting)
            longer._add(Line(None, relation, sp.sympify(value), reason, "bound"))
            return longer

    @property
    def result(self) -> sp.Eq:
        """The last equation reached."""
        last = next(line for line in reversed(self.lines) if line.relation == "=")
        return sp.Eq(self._lhs, last.rhs, evaluate=False)

    @property
    def scope(self) -> str:
        """Whether the result is proved in general, or checked at a fixed size."""
        if self._size:
            return f"{FIXED_SIZE} ({self._size})"
        return scope(self._written(deep=True), self._setting)

    @property
    def verdict(self) -> str:
        """The scope, and whether it rests on a line that was not checked."""
        role = self.lines[0].role
        if len(self.lines) == 1 and role != "cited":
            return "Nothing is checked yet: there is only a first line."
        if role == "premise" or self.premises:
            given = "first line" if role == "premise" else "premise above"
            return f"{self.scope}, given the {given}."
        start = ", from the definition in the first line" if role == "definition" else ""
        return f"{self.scope}{start}."

    def equation(self, number: int) -> Shown:
        """Show the result on its own, with an equation number."""
        data = {"type": "equation", "tex": tex(self.result), "number": number}
        return Shown(f"$$\n{data['tex']} \\tag{{{number}}}\n$$", f"{self.result}  ({number})", data)

    @contextmanager
    def _longer(self, reason: str, using: Iterable["Derivation"]) -> Iterator["Derivation"]:
        """Steps never change a derivation, so a cell can be edited and run again."""
        if self.lines[-1].role == "bound":
            raise ValueError("A bound ends a derivation. Start another to go on.")
        try:
            with time_limit():
                longer = copy.copy(self)
                longer._cite(using)
                if cited := longer.cited[len(self.cited) :]:
                    longer._keep_meanings([self, *cited])
                yield longer
        except NotProved as error:
            error.args = (f'The step "{reason}" fails. ' if reason else "", *error.args)
            raise error.with_traceback(None) from None

    def _cite(self, others: Iterable["Derivation"]) -> None:
        for other in others:
            if not isinstance(other, Derivation):
                raise TypeError("Only a Derivation can be cited. Put other facts in `assume`.")
            self.assumptions = tuple(dict.fromkeys(self.assumptions + other.assumptions))
            self.definitions = tuple(dict.fromkeys(self.definitions + other.definitions))
            self.premises = tuple(dict.fromkeys(self.premises + other.premises))
            self.cited, self._size = (*self.cited, other), self._size or other._size
        _check_definitions(self.definitions)

    def _keep_meanings(self, others: Iterable["Derivation"]) -> None:
        for other in others:
            carried = [*other._written(), *other._usable, *other.premises]
            check_meaning(carried, other._setting, self._setting)

    @property
    def _setting(self) -> tuple[Any, ...]:
        return self.definitions + self.assumptions + self.premises

    @property
    def _usable(self) -> tuple[Any, ...]:
        """What any step may use. A premise serves only the line after it."""
        results = tuple(fact for other in self.cited for fact in other._proved())
        return self.definitions + self.assumptions + results

    def _proved(self) -> Iterator[Any]:
        if self._lhs != self.result.rhs:
            yield self.result
        _, relation, value, _, role = self.lines[-1]
        if role == "bound":
            big, small = larger_first(same_shape(exact(self.result.rhs), exact(value)), relation)
            yield exceeds(big, small, strict="=" not in relation)

    def _written(self, deep: bool = False) -> list[Any]:
        """Every side of every line, and with `deep` those of all that is cited."""
        sides = [s for line in self.lines for s in (line.lhs, line.rhs) if isinstance(s, sp.Basic)]
        earlier = filter(None, (*self.cited, self._source)) if deep else []
        return sides + [side for other in earlier for side in other._written(deep)]

    def _add(self, line: Line) -> None:
        self.lines += (line,)
        given, facts = self.definitions + self.assumptions, consistent(self._usable, self._setting)
        check_names(*self._written(), *self._usable, *self.premises)
        consistent(self._usable + self.premises, self._setting)
        sides = [side for side in (line.lhs, line.rhs) if isinstance(side, sp.Basic)]
        for divisor in needed_by([*sides, *given], facts):
            if can_divide_by(facts.plain(divisor), facts):
                continue
            if not self._assume_defined:
                raise NotProved(
                    "Nothing that is assumed lets us divide by ", divisor, ". Add Invertible(...) "
                    "for a matrix, or an inequality for a scalar, to `assume`.",
                )  # fmt: skip
            self.assumptions += (nonzero(divisor),)
        first = self.lines[0]
        names = map(tex, symbols_in(formulas(*self._written(), *self._usable)))
        if isinstance(first.lhs, str) and _bare(first.lhs) in map(_bare, names):  # not a new name
            self.lines = (first._replace(role="premise"), *self.lines[1:])
        self._known = self._provably_invertible()

    def _provably_invertible(self) -> list[Invertible]:
        """The `Invertible` facts that follow from the other facts, and so are no assumptions."""
        stated = self.definitions + self.assumptions
        rest = consistent(tuple(f for f in stated if not isinstance(f, Invertible)), self._setting)
        simple = [f for f in stated if isinstance(f, Invertible) and not needed_by([f], rest)]
        return [fact for fact in simple if positivity(rest.plain(fact.matrix), rest) == DEFINITE]

    def _conditions(self) -> dict[str, list[Phrase]]:
        stated, known = self._setting, self._known
        assumed = [f for f in self.assumptions if f is not sp.true and f not in known]
        signs = declared(*self._written(deep=True), *stated)
        signs = [sign for sign in signs if getattr(sign[0], "strict", None) not in assumed]
        first = self.lines[0]
        shown = (first.lhs, first.rhs) if first.role == "premise" else None
        return {
            "assumption": [*signs, *map(in_words, assumed)],
            "known": [[f.matrix, " is positive definite, and so invertible"] for f in known],
            "fixed": held_fixed(self._written(), stated),
            "definition": [[fact] for fact in self.definitions],
            "premise": [[fact] for fact in self.premises if fact.args != shown],
        }

    def _fields(self) -> dict[str, Any]:
        status = "fixed-size" if self.scope.startswith(FIXED_SIZE) else "proved"
        verdict = {
            "status": "unchecked" if self.lines[-1].role in layout.UNCHECKED else status,
            "conditional": bool(self.premises) or self.lines[0].role == "premise",
            "text": self.verdict,
        }
        return layout.as_data(self._conditions(), self._lhs, self.lines) | {"verdict": verdict}

    def _repr_markdown_(self) -> str:
        return layout.as_markdown(self._fields())

    def __repr__(self) -> str:
        return layout.as_text(self._conditions(), self.lines, self.verdict)


def _bare(name: str) -> str:
    return re.sub(r"\\(mathrm|text)|[{} ]", "", name)


def _check_definitions(definitions: tuple[Any, ...]) -> None:
    if any(not (isinstance(d, sp.Eq) and d.lhs.is_symbol) for d in definitions):
        raise TypeError("Each definition in `where` must be Eq(symbol, expression).")
    values: dict[Any, Any] = {}
    for symbol, value in (definition.args for definition in dict.fromkeys(definitions)):
        if symbol in values:
            raise NotProved(symbol, " is defined twice. Give one of the two another name.")
        if (value := value.xreplace(values)).has(symbol):
            raise NotProved(symbol, " is defined in terms of itself. Put that in `assume`.")
        values = {s: v.xreplace({symbol: value}) for s, v in values.items()} | {symbol: value}


def _refuse_decided(line: Any) -> None:
    if line is sp.false:
        raise NotProved("The equation did not arrive whole. ", DECIDED_FALSE, kind="sizes")
    if line is sp.true:
        raise NotProved("sympy reduced the equation to True. Write Eq(a, b, evaluate=False).")
