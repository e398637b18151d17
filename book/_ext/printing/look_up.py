"""Set the pages that are for looking things up: closely, and with page numbers for links."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from .cells import latex

WITH_PAGE_NUMBERS = ("book/glossary", "book/misconceptions", "book/formula-sheet")
CLOSE_STYLES = {"book/formula-sheet": "formulasheet", "book/what-the-proofs-trust": "rules"}


def add_page_numbers(page: nodes.Element) -> None:
    for link in list(page.findall(nodes.reference)):
        docname, _, name = link.get("refuri", "").partition("#")
        if docname.startswith("%") and name:
            label = rf"\detokenize{{{docname[1:]}:{name}}}"
            link.parent.insert(link.parent.index(link) + 1, latex(rf"\onpage{{{label}}}"))


def set_glossary(glossary: addnodes.glossary) -> None:
    """Sphinx gives each of an entry's names a line of its own. Here an entry is one paragraph."""
    columns = nodes.container(classes=["glossary"])
    for entry in glossary.findall(nodes.definition_list_item):
        name, *others = (term.astext() for term in entry.findall(nodes.term))
        meaning = entry.next_node(nodes.paragraph)
        also = [nodes.emphasis("", f" ({', '.join(others)})")] if others else []
        meaning[:0] = [nodes.strong("", name), *also, nodes.Text(". ")]
        columns.extend(entry.next_node(nodes.definition).children)
    glossary.parent.replace(glossary, columns)


def set_closely(page: nodes.Element, style: str) -> None:
    chapter = page.next_node(nodes.section)
    chapter[1:] = [nodes.container("", *chapter[1:], classes=[style])]


def set_pages(app: Sphinx, tree: nodes.document, docname: str) -> None:
    if app.builder.format != "latex":
        return
    for glossary in list(tree.findall(addnodes.glossary)):
        set_glossary(glossary)
    for page in tree.findall(addnodes.start_of_file):
        if page["docname"] in WITH_PAGE_NUMBERS:
            add_page_numbers(page)
        if style := CLOSE_STYLES.get(page["docname"]):
            set_closely(page, style)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-resolved", set_pages)
    return {"parallel_read_safe": True}
