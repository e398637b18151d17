"""A derivative, limit or expectation has one meaning, in every line and in all that is cited."""

import pytest
import sympy as sp
from sympy import Eq

from ridgelib.exercises.working import check_scratchpad
from ridgelib.symbolic import Derivation, Derivative, E, Noise, NotProved, Var
from ridgelib.symbolic.notation import eps, lam, model, noise, y

a, b, c, z = sp.symbols("a b c z", real=True)
square = Eq(b, a**2)

#: A first line, its value while nothing is said of b or y, and facts that give it another value.
MEANINGS = {
    "derivative": (Derivative(a + b, a), 1, [], {"where": [square]}),
    "sympy's derivative": (sp.Derivative(a * b, a), b, [], {"assume": [square]}),
    "limit": (sp.Limit(b + lam, lam, 0), b, [], {"where": [Eq(b, c * lam)]}),
    "expectation": (E(y + eps), y, [noise], {"assume": [model]}),
    "variance": (Var(b + z), 1, [Noise(z, 1)], {"assume": [Noise(b, c)]}),
}


@pytest.mark.parametrize("name", MEANINGS)
def test_no_way_of_citing_changes_a_meaning(name):
    start, value, assume, facts = MEANINGS[name]
    proved, other = Derivation(start, assume=assume).step(value, ""), Derivation(c, **facts)
    for cite in (
        lambda: Derivation(proved, **facts),
        lambda: Derivation(c, using=[proved], **facts),
        lambda: Derivation(c, using=[proved, other]),
        lambda: other.step(c, "", using=[proved]),
        lambda: other.bound(">=", c, "", using=[proved]),
        lambda: proved.step(value, "", using=[other]),
    ):
        with pytest.raises(NotProved, match="Citing would change"):
            cite()


def test_a_cited_premise_keeps_its_meaning_too():
    top = Derivation(Eq(Derivative(a * b - a**2, a), 0)).step(Eq(a, b / 2), "")
    with pytest.raises(NotProved, match="Citing would change"):
        Derivation(top, where=[Eq(b, c * a**2)])


def test_a_definition_that_leaves_the_value_alone_may_be_added():
    slope = Derivation(Derivative(a * b, a)).step(b, "")
    assert Derivation(slope, where=[Eq(b, c**2)]).step(c**2, "").result.rhs == c**2


def test_a_premise_ties_its_symbols_in_every_later_line():
    premise = Derivation(square)
    slope = premise.step(Eq(Derivative(b, a), 2 * a), "")
    product = Derivation(Eq(a * b, 1)).step(Eq(c, c, evaluate=False), "")
    for last, line in [
        (slope, Eq(a, 0)),
        (premise, a**2 + Derivative(b, a)),
        (product, Eq(Derivative(a + b, a), 1)),
    ]:
        with pytest.raises(NotProved):
            last.step(line, "")


@pytest.mark.parametrize("premise", ["a b = 1", "b = a^2"])
def test_the_scratchpad_does_not_forget_its_first_line(premise):
    verdict = check_scratchpad(f"real a, b\n{premise}\ndiff(a + b, a) = 1")
    assert verdict.lines[-1].status in ("false", "undecided")
