"""Fit code cells and their outputs for the printed page."""

import ast
import html
import re
from itertools import takewhile

from docutils import nodes
from sphinx.application import Sphinx
from sphinx_exercise.nodes import solution_node

from ridgelib.exercises.registry import checker_for

SLIDER_SETTING = re.compile(r'class="ridgelib-still"[^>]*>([^<]*)')
USUAL_SETUP = re.compile(
    r"^((from|import) (numpy|sympy|ridgelib|IPython)\b[^(\n]*(\([^)]*\))?"
    r"|(plots\.use_style|use_notation)\(\))\n+",
    re.MULTILINE,
)
WIDE = range(89, 104)  # lengths of line that fit only in smaller type; longer ones wrap
UNBROKEN = 14  # a block of up to this many lines stays on one page


def latex(code: str) -> nodes.raw:
    return nodes.raw("", code, format="latex")


def containers(tree: nodes.Element, name: str) -> list[nodes.container]:
    return [node for node in tree.findall(nodes.container) if name in node["classes"]]


def note_slider_settings(app: Sphinx, tree: nodes.document) -> None:
    """A still cannot show where its slider stood, so a line under its caption says."""
    if app.builder.format != "latex":
        return
    for figure in tree.findall(nodes.figure):
        web = "".join(raw.astext() for raw in figure.findall(nodes.raw))
        if setting := SLIDER_SETTING.search(web):
            note = f"Shown with the slider at {html.unescape(setting[1])}."
            figure += nodes.legend("", nodes.paragraph("", note))


def blackboard(lines: nodes.container) -> nodes.paragraph:
    r"""A derivation's lines as ``\blackboard{\step{left}{right}{reason}...}``."""
    board = nodes.paragraph("", "", latex(r"\blackboard{"))
    for left, step in lines.children:
        board += latex(r"\step")
        for part in (left, *step.children):
            board += [latex("{"), *part.children, latex("}")]
    board += latex("}")
    return board


def givens(stub: str) -> str:
    """The statements of an answer cell that come before its first blank."""
    statements = (ast.get_source_segment(stub, node) or "" for node in ast.parse(stub).body)
    return "\n".join(takewhile(lambda code: "..." not in code and "check(" not in code, statements))


def fold_answer_cells(tree: nodes.document) -> None:
    """On paper an exercise needs only its cell's givens, and the precision that is asked for."""
    for cell in containers(tree, "tag_answer"):
        exercise = cell.parent[cell.parent.index(cell) - 1]
        if precision := checker_for(exercise["label"].removeprefix("ex-")).precision:
            exercise += nodes.paragraph("", precision)
        if code := givens(cell.astext()):
            exercise += nodes.literal_block(code, code, language="python")
        cell.parent.remove(cell)


def drop_usual_imports(cell: nodes.container) -> None:
    """The title page names them once. What else the cell defines is used later, so it stays."""
    block = cell.next_node(nodes.literal_block)
    if code := USUAL_SETUP.sub("", f"{block.astext()}\n").strip():
        block.rawsource, block[:] = code, [nodes.Text(code)]
    else:
        cell.parent.remove(cell)


def leave_out(tree: nodes.document) -> None:
    for cell in containers(tree, "tag_hide-input"):
        if not (containers(cell, "cell_output") or "tag_template" in cell["classes"]):
            drop_usual_imports(cell)
    for cell in [*containers(tree, "tag_hide-input"), *containers(tree, "mathematics-first")]:
        if containers(cell, "cell_output"):
            for folded in containers(cell, "cell_input"):
                folded.parent.remove(folded)
    for solution in tree.findall(solution_node):
        for block in list(solution.findall(nodes.literal_block)):
            if block.astext() == "Correct.":  # every solution is
                block.parent.remove(block)


def fit_cells(app: Sphinx, tree: nodes.document, docname: str) -> None:
    if app.builder.format != "latex":
        return
    fold_answer_cells(tree)
    leave_out(tree)
    for lines in containers(tree, "derivation-lines"):
        lines.parent.replace(lines, blackboard(lines))
    for block in list(tree.findall(nodes.literal_block)):
        if "library-source" in block["classes"]:
            box = nodes.container(classes=["cell_input"])
            block.parent.replace(block, box)
            box += block
    for part in [*containers(tree, "cell_input"), *containers(tree, "cell_output")]:
        for block in list(part.findall(nodes.literal_block)):
            lines = block.astext().splitlines()
            if max(map(len, lines), default=0) in WIDE:
                part["classes"].append("wide")
            if len(lines) <= UNBROKEN:
                block.parent.insert(block.parent.index(block), latex(rf"\keep{{{len(lines)}}}"))


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-read", note_slider_settings)
    app.connect("doctree-resolved", fit_cells)
    return {"parallel_read_safe": True}
