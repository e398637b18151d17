"""Typed working, checked a line at a time by `Derivation`."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal

import sympy as sp

from ..clock import time_limit
from ..derivation import Derivation
from ..language import Operation
from ..printing import in_markdown
from ..refusal import NotProved
from . import operations as op
from .setting import KEYWORD, Setting, Side
from .syntax import MOST_CHARACTERS, Slip
from .writing import to_text

MOST_LINES, SECONDS = 60, 5  # for each line, however many ways of proving it are tried
_THEREFORE = re.compile(r"\s*(?:<?=+>|[⇒⟹⇔⟺∴]|\\implies|(?:so|hence|then)\b,?)?", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    """The verdict on one line. `line` counts from 0, and `slip` is a range of its characters.

    The message of a false or undecided line is Markdown, with mathematics.
    """

    line: int
    status: Literal["given", "proved", "false", "undecided", "unreadable"]
    tex: str = ""
    message: str = ""
    slip: dict[str, int] | None = None


def statements(text: str) -> dict[int, str]:
    """The lines that say something, without their comments, by their numbers from 0."""
    lines = (line.partition("#")[0].rstrip() for line in re.split("\r\n|\r|\n", text))
    return {number: line for number, line in enumerate(lines) if line.strip()}


@dataclass
class Scratchpad:
    """Checks lines as they come. After a false line it carries on from there, as a marker would."""

    setting: Setting = field(default_factory=Setting)
    derivation: Derivation | None = None
    earlier: tuple[Derivation, ...] = ()  # each equation reached before the present one
    #: Each claim made so far, true or not, with the number of its line.
    claims: list[tuple[int, Any, str, Any]] = field(default_factory=list)
    _first: Derivation | None = None

    def check(self, text: str, after: str = "") -> list[Line]:
        """The verdict on each line of `text`, which carries on from the lines of `after`.

        Symbols, definitions and assumptions count wherever they stand.
        """
        lines = statements(text)
        if len(lines) > MOST_LINES:
            reason = f"That is too long. The limit is {MOST_LINES} lines."
            return [Line(list(lines)[MOST_LINES], "unreadable", message=reason)]
        lines = dict(enumerate(statements(after).values(), -len(statements(after)))) | lines
        in_turn = sorted(lines, key=lambda number: not KEYWORD.match(lines[number]))
        verdicts = [self._verdict(number, lines[number]) for number in in_turn]
        return sorted((v for v in verdicts if v.line >= 0), key=lambda verdict: verdict.line)

    def _verdict(self, number: int, text: str) -> Line:
        tex, first = "", self.derivation is None
        try:
            if len(text) > MOST_CHARACTERS:
                reason = f"That is too long. The limit is {MOST_CHARACTERS:,} characters."
                raise Slip(reason, text, MOST_CHARACTERS, len(text))
            if KEYWORD.match(text):
                return Line(number, "given", self.setting.take(text))
            opening = _THEREFORE.match(text)
            sides = self.setting.sides(text, opening.end() if opening else 0)
            tex = " ".join(side.tex for side in sides)
            with time_limit(SECONDS):
                self._follow(number, sides)
        except Slip as slip:
            return Line(
                number, "unreadable", "", slip.reason, {"start": slip.start, "end": slip.end}
            )
        except op.Meaningless as problem:
            return Line(number, "unreadable", tex, str(problem))
        except NotProved as refusal:
            status: Any = "false" if refusal.kind == "false" else "undecided"
            return Line(number, status, tex, in_markdown(*refusal.args))
        except Exception:  # The other lines deserve their verdicts, whatever sympy made of this.
            return Line(number, "undecided", tex, "This is beyond what can be checked here.")
        unchecked = first and self._first and (self._first.premises or not self.claims[1:])
        return Line(number, "given" if unchecked else "proved", tex)

    def _follow(self, number: int, sides: list[Side]) -> None:
        if not all(isinstance(side.meaning.value, sp.Expr) for side in sides):
            raise op.Meaningless("Write a formula on each side, with a sign such as `=` between.")
        for divisor in (divisor for side in sides for divisor in side.meaning.divisors):
            self._require_inverse(divisor)
        first, *rest = sides
        if first.relation or not rest:
            rest = sides
        elif rest[0].relation == "=":
            left, right = op.compare(first.meaning.loose, "=", rest.pop(0).meaning.loose).args
            self._claim(number, left, "=", right)
        else:  # as in "v'v >= 0"
            self._claim(number, None, "=", first.meaning.loose)
        for side in rest:
            self._claim(number, None, side.relation or "=", side.meaning.loose)

    def _claim(self, number: int, left: Any, relation: str, right: Any) -> None:
        last, facts = self.derivation, (self.setting.assume, self.setting.where)
        if relation == "!=" or (last is None and relation != "="):
            raise op.Meaningless(
                "Start with a formula. Carry on with `=`, or end with `<` or `>=`."
            )
        if last and last.lines[-1].relation != "=":
            raise op.Meaningless("The inequality above has ended the working.")
        if last and left is None:
            right = op.alike(last.result.rhs, right, "compare a number with")[1]
        right = op.settle(right)
        line = right if left is None else sp.Eq(left, right, evaluate=False)
        subject = left if left is not None else self.claims[-1][1] if self.claims else right
        self.claims.append((number, subject, relation, right))
        if last is None:
            self.derivation = self._first = _start(line, *facts)
            return
        outcome = self._prove(last, relation, line)
        if isinstance(outcome, Derivation):
            moved_on = left is not None or outcome.lines[:-1] != last.lines
            self.derivation, self.earlier = outcome, self.earlier + (last,) * moved_on
            return
        if relation == "=":
            with suppress(NotProved):
                self.derivation, self.earlier = _start(line, *facts), ()
        raise outcome

    def _prove(self, last: Derivation, relation: str, line: Any) -> Derivation | NotProved:
        outcome = _step(last, relation, line, ())
        others = [(last, relation, line, self.earlier)] if self.earlier else []
        if relation == "=":  # Whatever has happened since, a line may follow from the first.
            link = line if isinstance(line, sp.Eq) else sp.Eq(last.result.rhs, line, evaluate=False)
            others.append((self._first or last, "=", link, ()))
        for other in others if isinstance(outcome, NotProved) else ():
            if isinstance(afresh := _step(*other), Derivation):
                return afresh
        stuck = isinstance(outcome, NotProved) and outcome.kind == "undecided"
        says_where = all(premise.has(Operation) for premise in last.premises)
        if not (stuck and says_where and isinstance(line, sp.Eq) and line.has(Operation)):
            return outcome
        # ∂RSS/∂β = 0 pins β down, so nothing more can be differentiated beside it. Without it,
        # the line may rewrite the left side of an earlier equation, or hold for every β.
        facts = self.setting.assume, self.setting.where
        for known in (last, *self.earlier):
            if known.result.rhs == line.rhs:
                outcome = _step(_start(known.result.lhs, *facts), "=", line.lhs, ())
                return outcome if isinstance(outcome, NotProved) else known
        return _step(_start(line.lhs, *facts), "=", line.rhs, ())

    def _require_inverse(self, divisor: Any) -> None:
        """sympy cancels A⁻¹A as a line is read, so the derivation might never see the inverse."""
        if divisor.is_number:
            return
        matrix, facts = op.is_matrix(divisor), (self.setting.assume, self.setting.where)
        _start(sp.S.Zero, *facts)  # so that a fault in the facts is not blamed on this divisor
        try:
            _start(sp.Inverse(divisor) if matrix else 1 / divisor, *facts)
        except NotProved:
            needed = f"{to_text(divisor)} {'invertible' if matrix else '!= 0'}"
            advice = f". That would take `assume {needed}`."
            raise NotProved("Nothing that is assumed lets us divide by ", divisor, advice) from None


# A reader checks the same lines again and again as the working grows, so steps are remembered.
@lru_cache(256)
def _start(line: Any, assume: tuple[Any, ...], where: tuple[Any, ...]) -> Derivation:
    return Derivation(line, assume=assume, where=where)


@lru_cache(256)
def _step(last: Derivation, relation: str, line: Any, using: tuple[Derivation, ...]) -> Any:
    try:
        return (
            last.step(line, "", using) if relation == "=" else last.bound(relation, line, "", using)
        )
    except NotProved as refusal:
        return refusal
