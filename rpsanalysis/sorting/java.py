"""TimSort as Java applies it to objects: the same comparisons, in the same order.

The hand is cut into runs that are already in order, short runs are lengthened by binary insertion,
and neighbouring runs are merged. A merge can catch the comparator contradicting itself, which is
where Java throws "Comparison method violates its general contract!".
"""

from .cards import Ints, Judge, Room, compare, compilable, copy, swap
from .textbook import bisect, goes_after, insert_rest

MERGE_FROM = 32  # A shorter hand is a single run.
LONG_STREAK = 7  # Galloping pays when one run supplies about this many cards in a row.
THREW = 0  # What a merge returns in place of its patience, which is otherwise at least 1.


@compilable
def java(judge: Judge, cards: Ints, room: Room) -> bool:
    """Sort the cards, and return whether Java throws. Run i is `cards[edges[i]:edges[i + 1]]`."""
    spare, edges = room.spare, room.edges
    shortest = _shortest_run(len(cards))
    patience = LONG_STREAK
    edges[0] = runs = end = 0
    while end < len(cards):
        start = end
        length = _opening_run(judge, cards[start:])
        end = min(start + max(length, shortest), len(cards))
        insert_rest(judge, cards[start:end], length)
        runs += 1
        edges[runs] = end
        finish = False
        while runs > 1:
            i = _next_merge(edges, runs, finish)
            if i < 0 and end < len(cards):
                break
            if i < 0:
                finish = True  # The last run is in and the stack is in balance: now empty it.
                continue
            both = cards[edges[i] : edges[i + 2]]
            patience = _merge(judge, both, spare, edges[i + 1] - edges[i], patience)
            if patience == THREW:
                return True
            for j in range(i + 1, runs):
                edges[j] = edges[j + 1]
            runs -= 1
    return False


@compilable
def _shortest_run(length: int) -> int:
    """Halve the length, rounding up, until it is too short to merge."""
    pieces = 1
    while length // pieces >= MERGE_FROM:
        pieces *= 2
    return (length + pieces - 1) // pieces


@compilable
def _opening_run(judge: Judge, cards: Ints) -> int:
    """How many cards never fall, or else always fall. A falling run is reversed."""
    if len(cards) == 1:
        return 1
    falling = compare(judge, cards[1], cards[0]) < 0
    end = 2
    while end < len(cards) and (compare(judge, cards[end], cards[end - 1]) < 0) == falling:
        end += 1
    if falling:
        for i in range(end // 2):
            swap(cards, i, end - 1 - i)
    return end


@compilable
def _next_merge(edges: Ints, runs: int, finish: bool) -> int:
    """The run to merge with the one after it, or -1 for none.

    Among the top four, each run must be longer than the next, and than the next two together.
    """
    top, second = edges[runs] - edges[runs - 1], edges[runs - 1] - edges[runs - 2]
    if runs >= 3:
        third = edges[runs - 2] - edges[runs - 3]
        fourth_short = runs >= 4 and edges[runs - 3] - edges[runs - 4] <= third + second
        if finish or third <= second + top or fourth_short:
            return runs - 3 if third < top else runs - 2
    return runs - 2 if finish or second <= top else -1


@compilable
def _merge(judge: Judge, cards: Ints, spare: Ints, middle: int, patience: int) -> int:
    """Merge `cards[:middle]` with `cards[middle:]`, leaving out both ends that are in place."""
    low = _gallop(judge, cards[middle], cards[:middle], True, True)
    if low == middle:
        return patience
    high = middle + _gallop(judge, cards[middle - 1], cards[middle:], False, False)
    if high == middle:
        return patience
    copy(cards, spare, low, high)
    return _interleave(judge, spare[low:middle], spare[middle:high], cards[low:high], patience)


@compilable
def _interleave(judge: Judge, left: Ints, right: Ints, out: Ints, patience: int) -> int:
    """Merge two trimmed runs into `out`: from the front if left is the shorter, else from the back.

    Trimming showed that right's first card opens the result and that left's last card closes it.
    So one of them is placed unasked, and the other, in the shorter run, is kept back for the end.
    If a gallop carries that card off as well, the comparator has contradicted itself.

    `patience` is the streak after which to gallop. It adapts, and is returned for the next merge.
    """
    forward = len(left) <= len(right)
    keep_left, keep_right = int(forward), 1 - int(forward)
    left, out = _move(left, out, keep_right, forward)
    right, out = _move(right, out, keep_left, forward)
    galloping, left_next = False, True
    from_left = from_right = 0  # The current streaks, or the lengths of the latest gallops.
    while len(left) > keep_left and len(right) > keep_right:
        if not galloping:
            if (compare(judge, _next(right, forward), _next(left, forward)) < 0) == forward:
                right, out = _move(right, out, 1, forward)
                from_left, from_right = 0, from_right + 1
            else:
                left, out = _move(left, out, 1, forward)
                from_left, from_right = from_left + 1, 0
            galloping = max(from_left, from_right) >= patience
        elif left_next:
            from_left = _streak(judge, left, right, True, forward)
            left, out = _move(left, out, from_left, forward)
            if len(left) > keep_left:
                right, out = _move(right, out, 1, forward)
            left_next = False
        else:
            from_right = _streak(judge, right, left, False, forward)
            right, out = _move(right, out, from_right, forward)
            if len(right) > keep_right:
                left, out = _move(left, out, 1, forward)
            left_next = True
            if len(left) > keep_left and len(right) > keep_right:
                patience -= 1
                if max(from_left, from_right) < LONG_STREAK:
                    galloping, patience = False, max(patience, 0) + 2
                    from_left = from_right = 0
    if len(left) < keep_left or len(right) < keep_right:
        return THREW
    # Whichever way the merge ran, what remains of right comes before what remains of left.
    copy(right, out, 0, len(right))
    copy(left, out[len(right) :], 0, len(left))
    return max(patience, 1)


@compilable
def _streak(judge: Judge, run: Ints, other: Ints, run_is_left: bool, forward: bool) -> int:
    """How many cards `run` supplies before the next one of `other`, found by galloping."""
    place = _gallop(judge, _next(other, forward), run, run_is_left, forward)
    return place if forward else len(run) - place


@compilable
def _next(run: Ints, forward: bool) -> int:
    card: int = run[0 if forward else len(run) - 1]
    return card


@compilable
def _move(run: Ints, out: Ints, count: int, forward: bool) -> tuple[Ints, Ints]:
    """Move cards from the front or back of `run` to that end of `out`. Returns the rest of both."""
    if forward:
        copy(run, out, 0, count)
        return run[count:], out[count:]
    copy(run[len(run) - count :], out[len(out) - count :], 0, count)
    return run[: len(run) - count], out[: len(out) - count]


@compilable
def _gallop(judge: Judge, card: int, run: Ints, past_ties: bool, from_front: bool) -> int:
    """Where `card` belongs in `run`: look 0, 1, 3, 7, ... cards in from one end, then bisect."""
    low, high, reach = 0, len(run), 0
    while reach < len(run):
        at = reach if from_front else len(run) - 1 - reach
        after = goes_after(judge, card, run[at], past_ties)
        if after:
            low = at + 1
        else:
            high = at
        if after != from_front:
            break
        reach = 2 * reach + 1
    return bisect(judge, card, run, low, high, past_ties)
