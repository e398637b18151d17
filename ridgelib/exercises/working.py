"""The checker for a derivation that a learner types, one line under another."""

import re
from dataclasses import replace
from functools import cached_property
from typing import Any

import sympy as sp

from ..symbolic.clock import time_limit
from ..symbolic.language import formulas, symbols_in
from ..symbolic.notation import k, n
from ..symbolic.refusal import NotProved
from ..symbolic.typed import operations as op
from ..symbolic.typed.names import plain_name
from ..symbolic.typed.scratchpad import Line, Scratchpad, statements
from ..symbolic.typed.setting import KEYWORD, Setting
from ..symbolic.typed.writing import describe_symbols
from .checker import Checker, Field, Mistake, Mistyped, Unreadable, describe_type, is_blank
from .feedback import Feedback, correct, incorrect, not_attempted, unreadable

NOTHING_YET = (
    "There is nothing to check yet, because the first line is taken as given. To check that two "
    "formulas are equal, put the second on a new line, after `=`."
)
JUMP = (
    "Each line is true, but that jumps straight to the result. Show at least one step on the way "
    "that does more than rearrange the start or the result."
)


class Working(Checker):
    """Lines that lead from a given start to a result, by any valid route.

    right: a model working, as text. Its last line is the result to reach.
    mistakes: pairs of working whose last line is false, and what to say of that line.
    given: symbols, definitions and assumptions as on the scratchpad, and then the first line.
    """

    def __init__(
        self, right: str, *mistakes: Mistake, given: str, label: str = "your working"
    ) -> None:
        super().__init__(right, *mistakes, label=label)
        self.given = given

    def read(self, answer: Any) -> str:
        if isinstance(answer, list | tuple) and all(isinstance(line, str) for line in answer):
            answer = "\n".join(answer)
        if not isinstance(answer, str):
            raise Unreadable(
                "Type your working as text between triple quotation marks, a step to a line. "
                f"What you gave is {describe_type(answer)}."
            )
        for number, line in statements(answer).items():
            defined = re.match(r"\s*let\b([^:=]*)", line, re.IGNORECASE)
            if KEYWORD.match(line) and (
                not defined or plain_name(defined[1]) in {*self._names, "n", "k"}
            ):
                raise Mistyped(
                    f"Line {number + 1} would change the exercise. Use its symbols and "
                    "assumptions. You may name something new, as in `let M = X'X`."
                )
        return answer

    def weigh(self, value: str) -> Feedback:
        if all(map(is_blank, statements(value).values())):
            return not_attempted()
        pad = Scratchpad(Setting({"n": n, "k": k} | self._names))
        lines = pad.check(value, after=self.given)
        try:
            with time_limit(3):  # Multiplying out can take as long as proving.
                return replace(self._conclusion(pad, lines), lines=tuple(lines))
        except NotProved:
            slow = Feedback("undecided", "That is too involved to follow.", lines=tuple(lines))
            return _summary(lines) if _first_fault(lines) else slow

    def fields(self) -> list[Field]:
        *given, start = (line.tex for line in Scratchpad().check(self.given))
        symbols = describe_symbols(self._names.values())
        parts = {"symbols": symbols, "given": given, "start": start, "goal": self._goal_as_tex()}
        return [{"kind": "working", "label": self.label} | parts]

    def typed(self, answer: Any) -> list[Any]:
        return ["\n".join(line.strip() for line in answer.strip().splitlines())]

    @cached_property
    def _posed(self) -> Scratchpad:
        pad = Scratchpad()
        if faults := [line for line in pad.check(self.given) if line.status != "given"]:
            raise ValueError(f"The exercise is ill-posed: {faults[0].message}")
        return pad

    def _goal_as_tex(self) -> str:
        pad = self._posed
        last = pad.setting.sides(list(statements(self.right).values())[-1])
        subject = pad.setting.sides(list(statements(self.given).values())[-1])[:1]
        return " ".join(side.tex for side in subject * bool(last[0].relation) + last)

    @cached_property
    def _names(self) -> dict[str, Any]:
        pad = self._posed
        written = [*pad.setting.assume, *pad.setting.where, *pad.claims[0][1::2]]
        written += [
            s.meaning.value for s in pad.setting.sides([*statements(self.right).values()][-1])
        ]
        used = sorted(symbols_in(formulas(*written)), key=lambda symbol: str(symbol).lower())
        return {plain_name(symbol.name): symbol for symbol in used}

    def _last_gap(self, working: str) -> Any:
        """What the last line of the working claims to be zero. Nothing is proved here."""
        pad = self._posed
        *left, right = (
            s.meaning.loose for s in pad.setting.sides([*statements(working).values()][-1])
        )
        return _gap((0, left[-1] if left else pad.claims[0][1], "=", right), pad)

    def _conclusion(self, pad: Scratchpad, lines: list[Line]) -> Feedback:
        fault = _first_fault(lines)
        if fault is None:
            return self._arrival(pad)
        if fault.status == "false":
            claims = [claim for claim in pad.claims[1:] if claim[0] == fault.line]
            # A wrong gradient is the same mistake whether or not it has been set to zero.
            claims += [(number, right, "=", sp.S.Zero) for number, _, _, right in claims]
            gaps = [_gap(claim, pad) for claim in claims]
            for i, (wrong, _) in enumerate(self.mistakes):
                if any(_in_proportion(gap, self._last_gap(wrong)) for gap in gaps):
                    return self.known_mistake(i)
        return _summary(lines)

    def _arrival(self, pad: Scratchpad) -> Feedback:
        """The verdict on working whose every line is true."""
        start, *gaps = (_gap(claim, pad) for claim in pad.claims)
        goal = self._last_gap(self.right)
        arrived = [i for i, gap in enumerate(gaps) if _in_proportion(gap, goal) in (1, -1)]
        if not arrived:
            return Feedback("not attempted", "Each line so far is true. Carry on to the result.")
        steps = [gap for gap in gaps[: arrived[0]] if gap]
        if all(_in_proportion(gap, start) or _in_proportion(gap, goal) for gap in steps):
            return incorrect(JUMP)
        return correct()


def check_scratchpad(text: str) -> Feedback:
    """The verdict on working that brings its own symbols and assumptions."""
    return _summary(Scratchpad().check(text))


def _first_fault(lines: list[Line]) -> Line | None:
    return next((line for line in lines if line.status not in ("given", "proved")), None)


def _summary(lines: list[Line]) -> Feedback:
    fault = _first_fault(lines)
    place = f"Line {fault.line + 1}" if fault else ""
    if fault is None and any(line.status == "proved" for line in lines):
        verdict = Feedback(
            "correct", "Each line follows from the one above, for all sizes and values allowed."
        )
    elif fault is None:
        verdict = Feedback("not attempted", NOTHING_YET)
    elif fault.status == "false":
        verdict = incorrect(f"{place} does not follow from the line before.")
    elif fault.status == "undecided":
        verdict = Feedback("undecided", f"{place} could be neither proved nor shown to be false.")
    else:
        verdict = unreadable(f"{place} cannot be read. {fault.message}")
    return replace(verdict, lines=tuple(lines))


def _gap(claim: tuple[int, Any, str, Any], pad: Scratchpad) -> dict[Any, Any]:
    """Left side less right side as {term: factor}, with definitions written out and multiplied out.

    Two lines with the same gap only rearrange each other. What is inside an inverse is left
    alone, so that factoring it counts as a step.
    """
    gap = op.add(claim[1], -claim[3])
    for definition in reversed(pad.setting.where):
        gap = gap.xreplace({definition.lhs: definition.rhs})
    return {term: factor for term, factor in _terms(op.settle(gap)).items() if factor != 0}


def _terms(value: Any) -> dict[Any, Any]:
    """A sum of products as {tuple of matrices: scalar factor}."""
    terms: dict[Any, Any] = {}
    if isinstance(value, sp.MatAdd):
        for word, factor in (item for part in value.args for item in _terms(part).items()):
            terms[word] = terms.get(word, 0) + factor
    elif isinstance(value, sp.MatMul):
        head, *tail = value.args
        for first, a in _terms(head).items():
            for second, b in _terms(tail[0] if len(tail) == 1 else sp.MatMul(*tail)).items():
                terms[first + second] = terms.get(first + second, 0) + a * b
    elif not op.is_matrix(value):
        terms[()] = value
    elif not value.is_ZeroMatrix:
        terms[() if value.is_Identity else (value.doit(),)] = sp.S.One
    return terms


def _in_proportion(first: dict[Any, Any], second: dict[Any, Any]) -> Any:
    """The number by which the second gap must be multiplied to give the first, or None."""
    if first.keys() != second.keys():
        return None
    ratios = {sp.cancel(first[term] / second[term]) for term in first}
    return min(ratios) if len(ratios) == 1 and (len(first) > 1 or min(ratios).is_number) else None
