"""Choose which consequences of the facts to try. A poor choice loses a proof, and fakes none."""

import heapq
import itertools

from .kernel.elimination import Elimination, longest


def cancel(work: Elimination, tries: int) -> None:
    """Use all that simplifies the target, and so many other tries."""
    queue: list[tuple[int, int, int, list[tuple[int, ...]]]] = []
    visited: set[tuple[int, ...]] = set()
    ticket = itertools.count()
    # Multiplying by M M⁻¹ can go on for ever, so words may grow by one fact and no more.
    longest_fact = max((len(word) for word, _ in work.zeros), default=0)
    max_length = max(map(len, work.left), default=0) + longest_fact

    def visit(word: tuple[int, ...], cost: int) -> None:
        visited.add(word)
        urgent = word in work.left
        for offer, words in sorted(work.offers(word), key=lambda pair: min(map(len, pair[1]))):
            # Try first one fact that simplifies the word, and last those that lengthen it.
            top = longest(words)
            price = cost + 1 + 2 * (len(top) - len(word))
            if urgent and top == word:
                price, urgent = 0, False
            if len(top) <= max_length:
                heapq.heappush(queue, (price, next(ticket), offer, words))

    while work.left:
        for word in [word for word in work.left if word not in visited]:
            visit(word, 0)
        if not queue or (tries := tries - bool(queue[0][0])) < 0:
            break
        cost, _, offer, words = heapq.heappop(queue)
        work.use(offer)
        for word in words:
            if tries and word not in visited and word not in work.left:
                visit(word, cost)
