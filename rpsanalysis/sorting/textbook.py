"""Textbook sorts. Each works in place, and learns about cards only through `compare`.

Numba cannot cache a recursive function, so merge sort and quicksort keep their own stacks.
"""

from .cards import Ints, Judge, Room, compare, compilable, copy, swap


@compilable
def insertion(judge: Judge, cards: Ints, room: Room) -> None:
    """Walk each card left until it meets one that does not beat it."""
    for i in range(1, len(cards)):
        while i > 0 and compare(judge, cards[i - 1], cards[i]) > 0:
            swap(cards, i - 1, i)
            i -= 1


@compilable
def bisect(judge: Judge, card: int, cards: Ints, low: int, high: int, past_ties: bool) -> int:
    """Find by halving where `card` belongs in `cards[low:high]`."""
    while low < high:
        middle = (low + high) // 2
        if goes_after(judge, card, cards[middle], past_ties):
            low = middle + 1
        else:
            high = middle
    return low


@compilable
def goes_after(judge: Judge, card: int, other: int, past_ties: bool) -> bool:
    """Whether `card` belongs to the right of `other`."""
    return compare(judge, card, other) + past_ties > 0


@compilable
def binary_insertion(judge: Judge, cards: Ints, room: Room) -> None:
    """Insert each card where a binary search of those before it says that it belongs."""
    insert_rest(judge, cards, 1)


@compilable
def insert_rest(judge: Judge, cards: Ints, done: int) -> None:
    """Binary insertion of the cards after the first `done`."""
    for i in range(done, len(cards)):
        card = cards[i]
        place = bisect(judge, card, cards, 0, i, True)
        for j in range(i, place, -1):
            cards[j] = cards[j - 1]
        cards[place] = card


@compilable
def merge(judge: Judge, cards: Ints, room: Room) -> None:
    """Top-down merge sort: sort the left half, sort the right half, and merge the two."""
    spare, stack = room.spare, room.stack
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


@compilable
def quick(judge: Judge, cards: Ints, room: Room) -> None:
    """Three-way quicksort: split into below, level with and above the first card, and repeat."""
    stack = room.stack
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
        # Each level of the stack sets one value aside, so it never outgrows their number.
        depth = _push(stack, depth, above, high, False)
        depth = _push(stack, depth, low, level, False)


@compilable
def _push(stack: Ints, depth: int, low: int, high: int, halves_sorted: bool) -> int:
    """Put a range on the stack, unless it is too short to need sorting. Returns the new depth."""
    stack[depth, 0], stack[depth, 1], stack[depth, 2] = low, high, halves_sorted
    return depth + (high - low > 1)


@compilable
def heap(judge: Judge, cards: Ints, room: Room) -> None:
    """Build a heap with the winner on top, then move its top to the end again and again."""
    for root in range(len(cards) // 2 - 1, -1, -1):
        _sift_down(judge, cards, root, len(cards))
    for end in range(len(cards) - 1, 0, -1):
        swap(cards, 0, end)
        _sift_down(judge, cards, 0, end)


@compilable
def _sift_down(judge: Judge, cards: Ints, root: int, end: int) -> None:
    while 2 * root + 1 < end:
        child = 2 * root + 1
        if child + 1 < end and compare(judge, cards[child], cards[child + 1]) < 0:
            child += 1
        if compare(judge, cards[root], cards[child]) >= 0:
            return
        swap(cards, root, child)
        root = child


@compilable
def selection(judge: Judge, cards: Ints, room: Room) -> None:
    """Scan for the lowest card that is left, and swap it into the next place."""
    for i in range(len(cards) - 1):
        lowest = i
        for j in range(i + 1, len(cards)):
            if compare(judge, cards[j], cards[lowest]) < 0:
                lowest = j
        swap(cards, i, lowest)


@compilable
def bubble(judge: Judge, cards: Ints, room: Room) -> None:
    """Sweep from the left, swapping a card with the next if it beats it, until nothing moves."""
    for end in range(len(cards) - 1, 0, -1):
        moved = False
        for i in range(end):
            if compare(judge, cards[i], cards[i + 1]) > 0:
                swap(cards, i, i + 1)
                moved = True
        if not moved:
            return
