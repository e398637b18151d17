"""A derivation's lines and conditions as data for a page, as Markdown, and as plain text."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from .printing import Claim, Phrase, in_markdown, joined, tex

TAGGED = ("definition", "premise")
UNCHECKED = ("start", *TAGGED)
OPENINGS = {"assumption": "Assume ", "known": "", "fixed": "Here "}
OPENINGS |= {"definition": "Write ", "premise": "Take as given "}


class Line(NamedTuple):
    lhs: Any  # None where the line carries on from the one above, and TeX where it is a name
    relation: str
    rhs: Any
    reason: str
    role: str


def as_data(conditions: dict[str, list[Phrase]], subject: Any, lines: Iterable[Line]) -> Any:
    listed = [{"role": r, "markdown": in_markdown(*c)} for r in conditions for c in conditions[r]]
    return {
        "type": "derivation",
        "conditions": listed,
        "preamble": in_markdown(*_preamble(conditions)),
        "lines": [_line_as_data(subject, *line) for line in lines],
    }


def _line_as_data(subject: Any, lhs: Any, relation: str, rhs: Any, reason: str, role: str) -> Any:
    return {
        "lhs": lhs if isinstance(lhs, str) else "" if lhs is None else tex(lhs),
        "relation": {"start": "", "definition": ":="}.get(role, Claim(subject, relation, rhs).sign),
        "rhs": tex(rhs),
        "reason": reason,
        "role": role,
        "verdict": "unchecked" if role in UNCHECKED else "proved",
    }


def as_markdown(data: dict[str, Any]) -> str:
    table = ["| Left side | Right side | Why |", "|--:|:--|:--|"]
    for line in data["lines"]:
        left = line["lhs"] and rf"$\displaystyle {line['lhs']}$"
        right = rf"$\displaystyle {{}}{line['relation']} {line['rhs']}$"
        why = line["reason"] + (f" *({line['role']})*" if line["role"] in TAGGED else "")
        # A bar would end the cell of a Markdown table.
        cells = (c.replace(r"\|", r"\Vert ").replace("|", r"\vert ") for c in (left, right, why))
        table.append(f"| {' | '.join(cells)} |")
    tick = "" if data["verdict"]["status"] == "unchecked" else "✓ "
    parts = [data["preamble"], "\n".join(table), tick + data["verdict"]["text"]]
    return "\n\n".join(filter(None, parts))


def as_text(conditions: dict[str, list[Phrase]], lines: Iterable[Line], verdict: str) -> str:
    rows = ["".join(map(str, _preamble(conditions)))]
    for lhs, sign, rhs, reason, role in lines:
        tag = f" ({role})" if role in TAGGED else ""
        rows.append(f"{'' if lhs is None else lhs} {sign} {rhs}    [{reason}]{tag}")
    return "\n".join(filter(None, [*rows, verdict]))


def _preamble(conditions: dict[str, list[Phrase]]) -> Phrase:
    sentences = (
        [OPENINGS[role], *joined(" and " if role == "definition" else "; ", phrases), "."]
        for role, phrases in conditions.items()
        if phrases
    )
    return joined(" ", sentences)
