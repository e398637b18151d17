"""Choose which consequences of the facts to try. A poor choice loses a proof, and fakes none."""

import heapq
import itertools

from .kernel.elimination import Elimination, Row, longest
from .kernel.words import Terms


def cancel(work: Elimination, tries: int) -> Terms:
    """What is left of the target after all that simplifies it, and so many other tries."""
    queue: list[tuple[int, int, Row]] = []
    visited: set[tuple[int, ...]] = set()
    ticket = itertools.count()
    # Multiplying by M M⁻¹ can go on for ever, so words may grow by one fact and no more.
    longest_fact = max((len(word) for word, _ in work.zeros), default=0)
    max_length = max(map(len, work.left), default=0) + longest_fact

    def visit(word: tuple[int, ...], cost: int) -> None:
        visited.add(word)
        urgent = word in work.left
        for zero in sorted(work.consequences(word), key=lambda row: min(map(len, row))):
            # Try first one fact that simplifies the word, and last those that lengthen it.
            top = longest(zero)
            price = cost + 1 + 2 * (len(top) - len(word))
            if urgent and top == word:
                price, urgent = 0, False
            if len(top) <= max_length:
                heapq.heappush(queue, (price, next(ticket), zero))

    while work.left:
        for word in [word for word in work.left if word not in visited]:
            visit(word, 0)
        if not queue or (tries := tries - bool(queue[0][0])) < 0:
            break
        cost, _, zero = heapq.heappop(queue)
        work.use(zero)
        for word in zero:
            if tries and word not in visited and word not in work.left:
                visit(word, cost)
    return work.remainder()
