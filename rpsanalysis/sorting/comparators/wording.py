"""Say how a comparator breaks a law."""

import re
from itertools import pairwise, permutations
from textwrap import TextWrapper

from ...text import listed
from .asking import Comparator
from .laws import Fault
from .names import WIDTH, Names, shortened

_LINES = TextWrapper(WIDTH, "    ", "    ", break_long_words=False, break_on_hyphens=False)
_ONLY_BOOLEANS = (
    " Every answer was True or False. That is a bug where a sort expects a number, as in "
    'JavaScript, Java and Python. Use kind="less" only for a sort that takes a predicate, '
    "as in C++."
)
_BEFORE_AN_ANSWER = re.compile(r"(?:(?<=,)|(?<= and)|(?<= but)) (?=(?:compare|less|key)\()")


class Wording:
    """The words for some faults of one comparator."""

    def __init__(self, comparator: Comparator, names: Names) -> None:
        self._comparator, self._name = comparator, names.name

    def explain(self, fault: Fault) -> str:
        """One sentence: the law, and the answers that break it."""
        law, witness = fault.law, fault.indices
        if law == "repeatability":
            return self._explain_change(fault)
        if len(witness) == 1:
            rule, pairs = "A value must tie with itself", [(witness[0], witness[0])]
        elif law == "antisymmetry":
            rule, pairs = "Swapping two values must flip the answer", list(permutations(witness, 2))
        elif law == "cycle":
            rule, pairs = "Values must not form a cycle", list(pairwise([*witness, witness[0]]))
        else:
            a, b, c = witness
            rule = "Values that tie must compare alike with a third"
            pairs = [(a, b), (b, c), (a, c)]
        answers = [self._answer(a, b, once=law == "antisymmetry") for a, b in pairs]
        return f"{rule}, but {listed(answers)}.{_ONLY_BOOLEANS * self._comparator.only_booleans}"

    def _explain_change(self, fault: Fault) -> str:
        left, right = self._name(fault.indices[0]), self._name(fault.indices[-1])
        if fault.keys:
            old, new = map(shortened, fault.keys)
            return f"A key must not change, but key({left}) was {old} and then {new}."
        before, after = (("below", "level with", "above")[sign + 1] for sign in fault.signs)
        return f"Answers must not change, but {left} was {before} {right} and then {after} it."

    def _answer(self, a: int, b: int, once: bool) -> str:
        """What the function says of a pair, written as a call."""
        comparator, left, right = self._comparator, self._name(a), self._name(b)
        if comparator.kind == "compare" or (comparator.kind == "less" and once):
            return f"{comparator.kind}({left}, {right}) is {comparator.answer(a, b)}"
        sign = comparator.sign(a, b)
        if comparator.kind == "key":
            keys = [shortened(key) for key in comparator.keys([a, b])]
            relation = ("is below", "ties with", "is above")[sign + 1]
            return f"key({left}) = {keys[0]} {relation} key({right}) = {keys[1]}"
        if sign == 0:
            return f"less({left}, {right}) is False both ways"
        return f"less({left}, {right}) is True" if sign < 0 else f"less({right}, {left}) is True"


def wrapped(explanation: str) -> str:
    """An explanation, indented. If it is too long for one line, each answer starts a line."""
    if len(_LINES.wrap(explanation)) == 1:
        return _LINES.fill(explanation)
    return "\n".join(map(_LINES.fill, _BEFORE_AN_ANSWER.split(explanation)))
