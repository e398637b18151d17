"""What a notebook receives: Markdown to read, and the same thing as data for a page to lay out."""

from dataclasses import dataclass
from typing import Any

MIME_TYPE = "application/vnd.ridgelib+json"


class Output:
    def _fields(self) -> dict[str, Any]:
        raise NotImplementedError

    def as_data(self) -> dict[str, Any]:
        """The same as TeX and Markdown in a dictionary, for a page to lay out."""
        return {"version": 1} | self._fields()

    def _repr_markdown_(self) -> str:
        return self._fields()["markdown"]

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, Any]:
        return {MIME_TYPE: self.as_data()}


@dataclass(frozen=True, repr=False)
class Shown(Output):
    markdown: str
    text: str
    data: dict[str, Any]

    def _fields(self) -> dict[str, Any]:
        return {"markdown": self.markdown, **self.data}

    def __repr__(self) -> str:
        return self.text
