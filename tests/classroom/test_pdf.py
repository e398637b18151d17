"""The printed book. RIDGE_PDF=_build/latex tests what `make pdf` left there."""

import os
import re
import shutil
import subprocess
import unicodedata
from pathlib import Path

import pytest

from ridgelib.exercises import names
from ridgelib.exercises.registry import checker_for

ROOT = Path(__file__).parents[2]
SOURCE = "".join(page.read_text(encoding="utf-8") for page in sorted(ROOT.glob("book/*.md")))


@pytest.fixture(scope="module")
def pdf():
    if not (folder := os.environ.get("RIDGE_PDF")):
        pytest.skip("run `make pdf` and set RIDGE_PDF=_build/latex")
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext (poppler) is not installed")
    return Path(folder, "ridge-regression.pdf")


@pytest.fixture(scope="module")
def pages(pdf):
    """The text of each page, by its printed number. The title and contents are page 0."""
    text = subprocess.check_output(["pdftotext", "-layout", pdf, "-"], encoding="utf-8")
    sheets = unicodedata.normalize("NFKC", text).split("\f")
    first = next(n for n, sheet in enumerate(sheets) if re.match(r"\s*Start here\n", sheet))
    return ["".join(sheets[:first]), *sheets[first:]]


@pytest.fixture(scope="module")
def text(pages):
    return "\n".join(pages[1:])


@pytest.fixture(scope="module")
def chapter(pages):
    """`chapter(heading)` gives the pages that have it as their title or their running head."""

    def headed(heading):
        found = [page for page in pages[1:] if re.match(rf"\s*\w+ +{heading}\b", page)]
        assert found, heading
        return found

    return headed


def test_tex_lost_no_character_or_reference_and_overran_no_margin(pdf):
    log = pdf.with_suffix(".log").read_text(encoding="utf-8", errors="replace")
    assert re.findall(r"Missing character.*|.*(?:undefined|multiply.defined).*", log) == []
    overruns = re.findall(r"Overfull \\[hv]box \(([\d.]+)pt(.*)", log)
    assert [where for points, where in overruns if float(points) > 3] == []


def test_the_contents_number_the_chapters_as_the_site_does(pages):
    lines = {" ".join(line.split()[:-1]) for line in pages[0].splitlines()}
    for page in ROOT.glob("book/[0-9]*.md"):
        title = re.search(r"^# (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)[1]
        assert f"{int(page.name[:2]) or ''} {title}".strip() in lines
    assert {"I The estimator", "Appendices", "A Primer: matrix calculus", "Solutions"} <= lines


def test_a_reference_to_an_exercise_gives_its_number(text):
    assert "??" not in text
    assert re.search(r"challenge,\s+Exercise\s+\d+\.\d+", text)


def test_only_26_27_and_28_are_numbered(pdf, text):
    labels = pdf.with_suffix(".aux").read_text(encoding="utf-8")
    numbers = re.findall(r"\\newlabel\{equation:.*:eq-(\d+)\}\{\{(.*?)\}", labels)
    assert numbers == [("26", "26"), ("27", "27"), ("28", "28")]
    assert re.findall(r" {12}\(([\d.]+)\)$", text, re.MULTILINE) == ["26", "27", "28"]


def test_derivations_are_blackboards_with_their_reasons_beside_them(text):
    assert re.search(r"Left side +Right side", text) is None
    assert re.search(r"= [^\n\"]* {2}the two cross terms are equal", text)


def test_definitions_and_premises_stay_tagged(chapter):
    text = " ".join("".join(chapter("Deriving the estimator")).split())
    assert "the criterion (definition)" in text and "zero gradient (premise)" in text


def test_only_the_chapters_that_teach_sympy_print_a_derivations_code(chapter):
    assert ".step(" in "".join(chapter("Deriving the estimator"))
    for heading in ("Geometry", "Bias and variance", "Relatives of ridge"):
        text = "".join(chapter(heading))
        assert "Proved for all" in text and ".step(" not in text


def test_the_librarys_source_is_printed(text):
    assert len(re.findall(r"# ridgelib/\w+\.py\n *def ", text)) == SOURCE.count("```{source}")


def test_each_numeric_exercise_states_its_precision(text):
    stated = " ".join(text.split())
    precisions = [checker_for(name).precision for name in names()]
    for precision in filter(None, set(precisions)):
        assert stated.count(precision) >= precisions.count(precision)


def test_the_formula_sheet_takes_two_pages(chapter):
    assert len(chapter("Formula sheet")) == 2


def test_what_the_proofs_trust_takes_one_page(chapter):
    assert len(chapter("What the proofs trust")) == 1


def test_a_chapter_does_not_open_with_its_imports_but_keeps_what_it_defines(chapter):
    text = "".join(chapter("From ridge to LASSO") + chapter("Relatives of ridge"))
    assert "import numpy" not in text and "use_notation" not in text and "import check" not in text
    assert "as_given = {" in text and "import KernelRidge" in text


def test_no_page_ends_on_a_heading(pages):
    headings = set(re.findall(r"^#{2,3} (.*)", SOURCE, re.MULTILINE))
    last_lines = [page.strip().rpartition("\n")[2].strip() for page in pages[1:]]
    assert [line for line in last_lines if line in headings] == []


def test_the_index_gives_the_pages_that_teach_its_terms(pages, chapter):
    index = "".join(chapter("Glossary and index"))
    (page,) = re.findall(r"active set.*?\(p\. (\d+)\)", index, re.DOTALL)[:1]
    assert re.match(r"\s*12 +Selecting", pages[int(page)])


def test_pages_that_are_only_forms_are_left_out(pages):
    assert not re.search("Your own work|Scratchpad|Your progress", pages[0])


def test_figures_are_stills_without_their_code_and_stubs_are_gone(pdf, text):
    listing = subprocess.check_output(["pdfimages", "-list", pdf], text=True)
    images = len(re.findall(r"^ *\d+ +\d+ image", listing, re.MULTILINE))
    assert images == len(re.findall(r"^ +caption:", SOURCE, re.MULTILINE))
    assert "Shown with the slider at" in text
    folded = "".join(re.findall(r"^tags: \[hide-input\].*?^---$(.*?)^```", SOURCE, re.M | re.S))
    drawing = [line for line in folded.splitlines() if "plots." in line and SOURCE.count(line) == 1]
    printed = {line.strip() for line in text.splitlines()}
    assert drawing and printed.isdisjoint(map(str.strip, drawing))
    assert "penalty = ..." in SOURCE and "penalty = ..." not in text


@pytest.mark.parametrize(
    ("pointer", "directive"),
    [("Solution", "{solution-start}"), ("Hints", "{dropdown} Hint 1"), ("Answer", "{quiz}")],
)
def test_answers_are_at_the_back_and_page_numbers_lead_there_and_back(pages, pointer, directive):
    back = next(n for n, page in enumerate(pages) if re.match(r"\s*Answers\s", page))
    asked = rf"((?:Exercise|Quick question) [\d.]+) [^\n]*\n?[^\n]*?{pointer}, p\. (\d+)"
    found = [(n, *match) for n, page in enumerate(pages) for match in re.findall(asked, page)]
    assert len(found) == SOURCE.count(directive)
    for home, name, target in found:
        assert home < back < int(target)
        assert re.search(rf"{name} [^\n]*\s*from p\. {home}\b", pages[int(target)]), name
    assert "Hint 1" not in "".join(pages[:back])


@pytest.mark.skipif(not (shutil.which("make") and shutil.which("sh")), reason="needs make and sh")
def test_without_tex_make_says_what_to_install_before_any_work(tmp_path):
    for name in ("Makefile", "scripts/check_tex.sh"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    (tmp_path / "sh").symlink_to(shutil.which("sh"))
    command, bare = [shutil.which("make"), "pdf"], {"PATH": str(tmp_path)}
    made = subprocess.run(command, cwd=tmp_path, env=bare, capture_output=True, text=True)
    assert made.returncode != 0 and made.stdout == ""
    assert "xelatex" in made.stderr and "apt-get install" in made.stderr
