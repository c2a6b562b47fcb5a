"""Slow and obvious versions of what the package does. They share no code with it."""

from itertools import combinations

PAIRS = [f"{a} {b}" for a in "ABC" for b in "XYZ"]
NAME = dict(zip("ABCXYZ", ["rock", "paper", "scissors"] * 2, strict=True))
WINS = {("rock", "scissors"), ("paper", "rock"), ("scissors", "paper")}
WORTH = {"rock": 1, "paper": 2, "scissors": 3}


def outcome(mine, theirs):
    return "draw" if mine == theirs else "win" if (mine, theirs) in WINS else "loss"


def points(mine, theirs):
    return WORTH[mine] + {"loss": 0, "draw": 3, "win": 6}[outcome(mine, theirs)]


def shapes(line, part):
    """My shape and the opponent's."""
    theirs = NAME[line[0]]
    if part == 1:
        return NAME[line[2]], theirs
    aim = {"X": "loss", "Y": "draw", "Z": "win"}[line[2]]
    return next(mine for mine in WORTH if outcome(mine, theirs) == aim), theirs


def score(lines, part):
    return sum(points(*shapes(line, part)) for line in lines)


def lines_of(guide):
    return [f"{a} {b}" for a, b in zip(guide["opponent"], guide["hint"], strict=True)]


def beats(a, b):
    return a + b in ("RS", "PR", "SP")


def inverted_pairs(hand):
    return sum(beats(a, b) for a, b in combinations(hand, 2))
