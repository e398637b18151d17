"""How a claim is refused."""

import builtins
from typing import Any

from .output import Output
from .printing import in_markdown, tex


class NotProved(Output, ValueError):
    """A claim was refused. In a notebook, the refusal is typeset.

    Attributes
    ----------
    kind : str
        ``"sizes"`` if they do not fit, ``"false"``, or ``"undecided"``.
    counterexample, sides : dict and tuple, or None
        For a false claim, exact values that meet the assumptions, and the two sides there.
    leftover : sympy expression or None
        The part of (left side − right side) that did not cancel.

    Examples
    --------
    >>> from ridgelib.symbolic import verify
    >>> from sympy.abc import a
    >>> try:
    ...     verify((a + 1) ** 2, a**2 + 1)
    ... except NotProved as error:
    ...     print(error.kind, error.leftover)
    false 2*a
    """

    def __init__(self, *parts: Any, kind: str = "undecided", leftover: Any = None) -> None:
        super().__init__(*parts)  # words and formulas, in the order that they are read
        self.kind, self.leftover = kind, leftover
        self.counterexample: dict[Any, Any] | None = None
        self.sides: tuple[Any, Any] | None = None

    def __str__(self) -> str:
        return "".join(map(str, self.args))

    __repr__ = __str__

    def _fields(self) -> dict[str, Any]:
        pairs = (self.counterexample or {}).items()
        values = [{"symbol": tex(symbol), "value": tex(value)} for symbol, value in pairs]
        text = in_markdown("✗ ", *self.args)
        return {"type": "refusal", "kind": self.kind, "counterexample": values, "markdown": text}

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of the library's frames."""
        vars(builtins).get("display", repr)(self)
        return [f"NotProved: {str(self).splitlines()[0]}"]
