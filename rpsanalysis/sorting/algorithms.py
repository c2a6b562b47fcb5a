"""Seven textbook sorts. Each works in place, and learns about cards only through `compare`.

Numba cannot cache a recursive function, so merge sort and quicksort keep their own stacks.
"""

from .core import Ints, Judge, compare, copy, helper, swap


@helper
def insertion(judge: Judge, cards: Ints) -> None:
    """Walk each card left until it meets one that does not beat it."""
    for i in range(1, len(cards)):
        while i > 0 and compare(judge, cards[i - 1], cards[i]) > 0:
            swap(cards, i - 1, i)
            i -= 1


@helper
def bisect(judge: Judge, card: int, cards: Ints, low: int, high: int, past_ties: bool) -> int:
    """Find by halving where `card` belongs in `cards[low:high]`."""
    while low < high:
        middle = (low + high) // 2
        if goes_after(judge, card, cards[middle], past_ties):
            low = middle + 1
        else:
            high = middle
    return low


@helper
def goes_after(judge: Judge, card: int, other: int, past_ties: bool) -> bool:
    """Whether `card` belongs to the right of `other`."""
    return compare(judge, card, other) + past_ties > 0


@helper
def binary_insertion(judge: Judge, cards: Ints, done: int) -> None:
    """Insert each card after the first `done` where a binary search says it belongs."""
    for i in range(done, len(cards)):
        card = cards[i]
        place = bisect(judge, card, cards, 0, i, True)
        for j in range(i, place, -1):
            cards[j] = cards[j - 1]
        cards[place] = card


@helper
def merge(judge: Judge, cards: Ints, spare: Ints, stack: Ints) -> None:
    """Top-down merge sort: sort the left half, sort the right half, and merge the two."""
    depth = _push(stack, 0, 0, len(cards), False)
    while depth:
        depth -= 1
        low, high, halves_sorted = stack[depth, 0], stack[depth, 1], stack[depth, 2]
        middle = (low + high) // 2
        if not halves_sorted:
            depth = _push(stack, depth, low, high, True)
            depth = _push(stack, depth, middle, high, False)
            depth = _push(stack, depth, low, middle, False)
            continue
        copy(cards, spare, low, high)
        left, right = low, middle
        for i in range(low, high):
            if right == high or (left < middle and compare(judge, spare[left], spare[right]) <= 0):
                cards[i] = spare[left]
                left += 1
            else:
                cards[i] = spare[right]
                right += 1


@helper
def quick(judge: Judge, cards: Ints, stack: Ints) -> None:
    """Three-way quicksort: split into below, level with and above the first card, and repeat."""
    depth = _push(stack, 0, 0, len(cards), False)
    while depth:
        depth -= 1
        low, high = stack[depth, 0], stack[depth, 1]
        pivot, level, i, above = cards[low], low, low + 1, high
        while i < above:
            sign = compare(judge, cards[i], pivot)
            if sign > 0:
                above -= 1
                swap(cards, i, above)
                continue
            if sign < 0:
                swap(cards, level, i)
                level += 1
            i += 1
        # Each level of the stack sets one shape aside, so it never outgrows the number of shapes.
        depth = _push(stack, depth, above, high, False)
        depth = _push(stack, depth, low, level, False)


@helper
def _push(stack: Ints, depth: int, low: int, high: int, halves_sorted: bool) -> int:
    """Put a range on the stack, unless it is too short to need sorting. Returns the new depth."""
    stack[depth, 0], stack[depth, 1], stack[depth, 2] = low, high, halves_sorted
    return depth + (high - low > 1)


@helper
def heap(judge: Judge, cards: Ints) -> None:
    """Build a heap with the winner on top, then move its top to the end again and again."""
    for root in range(len(cards) // 2 - 1, -1, -1):
        _sift_down(judge, cards, root, len(cards))
    for end in range(len(cards) - 1, 0, -1):
        swap(cards, 0, end)
        _sift_down(judge, cards, 0, end)


@helper
def _sift_down(judge: Judge, cards: Ints, root: int, end: int) -> None:
    while 2 * root + 1 < end:
        child = 2 * root + 1
        if child + 1 < end and compare(judge, cards[child], cards[child + 1]) < 0:
            child += 1
        if compare(judge, cards[root], cards[child]) >= 0:
            return
        swap(cards, root, child)
        root = child


@helper
def selection(judge: Judge, cards: Ints) -> None:
    """Scan for the lowest card that is left, and swap it into the next place."""
    for i in range(len(cards) - 1):
        lowest = i
        for j in range(i + 1, len(cards)):
            if compare(judge, cards[j], cards[lowest]) < 0:
                lowest = j
        swap(cards, i, lowest)


@helper
def bubble(judge: Judge, cards: Ints) -> None:
    """Sweep from the left, swapping a card with the next if it beats it, until nothing moves."""
    for end in range(len(cards) - 1, 0, -1):
        moved = False
        for i in range(end):
            if compare(judge, cards[i], cards[i + 1]) > 0:
                swap(cards, i, i + 1)
                moved = True
        if not moved:
            return
