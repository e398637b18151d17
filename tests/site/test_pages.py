"""Every page in Chromium at phone width, and some at laptop width, with everything unfolded."""

import pytest

from .conftest import PAGES
from .probes import OVERFLOW, UNFOLD, UNREADABLE, UNTYPESET

# Between them these pages have every kind of element.
KINDS = ("/00-", "/03-", "/13-", "/glossary", "/reference", "/bibliography")
SAMPLE = [name for name in PAGES if any(kind in name for kind in KINDS)]
VIEWS = [(name, 360) for name in PAGES] + [(name, 1280) for name in SAMPLE]
# The theme changes nothing but colours, so the other rules need only one run.
COLOUR_RULES = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}


@pytest.fixture(scope="module", params=VIEWS, ids="{0[0]}-{0[1]}".format)
def reader(request, reading):
    name, width = request.param
    with reading(width) as reader:
        reader.open(name).evaluate(UNFOLD)
        reader.settle()
        yield reader


def test_every_formula_is_typeset(reader):
    assert reader.page.evaluate(UNTYPESET) == []


def test_every_formula_can_be_read_without_swiping(reader):
    assert reader.page.evaluate(UNREADABLE) == []


def test_no_line_starts_with_the_comma_after_a_formula(reader):
    parted = reader.page.evaluate("""() => [...document.querySelectorAll("article span.math")]
      .filter(formula => {
        if (!/^[,.;:?)]/.test(formula.nextSibling?.data ?? "")) return false;
        const comma = new Range();
        comma.setStart(formula.nextSibling, 0);
        comma.setEnd(formula.nextSibling, 1);
        const {top, height} = comma.getBoundingClientRect();
        return height && top + height / 2 > formula.getBoundingClientRect().bottom;
      }).map(formula => formula.parentElement.textContent)""")
    assert parted == []


def test_no_tex_is_left_in_the_prose(reader):
    stray = reader.page.evaluate(r"""() => {
      const copy = document.querySelector("article").cloneNode(true);
      copy.querySelectorAll("pre, code, script, style, mjx-container").forEach(e => e.remove());
      return copy.textContent.match(/.{0,30}(\\[a-zA-Z]{2,}|\$\$|\$[^\s\d$][^$\n]*\$).{0,30}/g);
    }""")
    assert stray is None


def test_the_page_does_not_scroll_sideways(reader):
    assert reader.page.evaluate(OVERFLOW) <= 0


def test_no_table_or_output_hides_a_column(reader):
    hiding = reader.page.eval_on_selector_all(
        ".table-box, .cell_output, .cell_output :is(div, pre)",
        """all => all.filter(e => getComputedStyle(e).overflowX === "auto")
          .filter(e => e.scrollWidth > e.clientWidth + 2).map(e => e.textContent.slice(0, 80))""",
    )
    assert hiding == []


def test_whatever_is_too_wide_scrolls_in_a_box_of_its_own(reader):
    spilling = reader.page.evaluate("""() => {
      const article = document.querySelector("article");
      const edge = article.parentElement.getBoundingClientRect().right;
      const scrolls = e => e !== article && (getComputedStyle(e).overflowX === "auto"
        || scrolls(e.parentElement));
      return [...article.querySelectorAll("table, pre, img, code, dt")]
        .filter(e => e.getBoundingClientRect().right > edge && !scrolls(e))
        .map(e => e.parentElement.textContent.slice(0, 80));
    }""")
    assert spilling == []


def test_figures_load_and_are_legible(reader):
    images = reader.page.eval_on_selector_all(
        ".cell_output img", "all => all.map(e => [e.alt, e.naturalWidth, e.clientWidth])"
    )
    # The style's smallest text is 14 pixels high at full size; 0.6 of that can still be read.
    assert [alt for alt, full, shown in images if not full or shown < 0.6 * full] == []


def test_sliders_move_their_figure_from_the_keyboard(reader):
    for slider in reader.page.locator(".ridgelib-slider").all():
        control = slider.get_by_role("slider")
        assert control.get_attribute("aria-label")
        seen = []
        for key in ("Home", "ArrowRight", "End"):
            control.press(key)
            images = slider.locator("img").evaluate_all(
                """all => Promise.all(all.map(async e => {
                  await e.decode();
                  return [e.src, e.width, e.height];
                }))"""
            )
            text = slider.locator("label").inner_text()
            assert text.endswith(control.get_attribute("aria-valuetext"))
            seen.append((text, [image[0] for image in images], [image[1:] for image in images]))
        first, second, last = seen
        assert first[0] != second[0], "the value shown did not change"
        assert hash(tuple(first[1])) != hash(tuple(last[1])), "the figure did not change"
        assert first[2] == last[2], "the figure changed size"


def test_a_slider_and_its_figure_fit_on_the_screen_together(reader):
    room = reader.page.evaluate("innerHeight - document.querySelector('.masthead').offsetHeight")
    sliders = reader.page.locator(".ridgelib-slider, .ridgelib-opening").all()
    assert all(slider.bounding_box()["height"] <= room for slider in sliders)


def test_no_script_error_and_no_failed_or_outside_request(reader):
    assert reader.faults == []


@pytest.mark.parametrize("name", [*SAMPLE, "search.html?q=shrinkage"])
def test_axe_finds_nothing_serious_in_light_or_dark(reading, name):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright", reason="axe is missing")
    findings = []
    with reading(360) as reader:
        page = reader.open(name)
        page.evaluate(UNFOLD)
        for theme, width, rules in [("light", 360, {}), ("dark", 1280, {"runOnly": COLOUR_RULES})]:
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme=theme)
            page.wait_for_selector(f"html[data-theme={theme}]")
            reader.settle()
            options = {"resultTypes": ["violations"], "preload": False} | rules
            result = axe.Axe().run(page, context={"exclude": ["mjx-container"]}, options=options)
            findings += [
                f"{theme} {violation['id']}: {node['html'][:150]} {node['failureSummary']}"
                for violation in result.response["violations"]
                for node in violation["nodes"]
                if node["impact"] in ("serious", "critical")
            ]
    assert not findings, "\n".join(findings)
