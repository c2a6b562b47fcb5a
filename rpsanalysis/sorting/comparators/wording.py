"""Say how a comparator breaks a law. Long values are shown once, and then go by a label."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from itertools import pairwise, permutations
from textwrap import TextWrapper
from typing import Any

import pandas as pd

from ...text import listed, printable
from .asking import Comparator
from .laws import Fault

_SHORT = 24  # Characters. A value that is written in no more needs no label.
_WIDTH, _WIDEST_CELL, _MOST_FIELDS = 80, 60, 100
_LINES = TextWrapper(_WIDTH, "    ", "    ", break_long_words=False, break_on_hyphens=False)
_BEFORE_AN_ANSWER = re.compile(r"(?:(?<=,)|(?<= and)|(?<= but)) (?=(?:compare|less|key)\()")


class Wording:
    """The words for some faults of one comparator."""

    def __init__(self, comparator: Comparator, faults: Iterable[Fault]) -> None:
        self._comparator = comparator
        self._values = {i: comparator.values[i] for fault in faults for i in fault.indices}
        self._by_label = any(len(repr(value)) > _SHORT for value in self._values.values())

    def name(self, index: int) -> str:
        """What to call a value: itself, or its row's label, or its position if labels repeat."""
        labels = self._comparator.labels
        if not self._by_label:
            return repr(self._values[index])
        if labels is None or not labels.is_unique:
            return f"values{'' if labels is None else '.iloc'}[{index}]"
        return printable(f"row {labels[[index]].tolist()[0]}")

    def table(self) -> str:
        """The values that go by a label, each once. Empty if none does."""
        if not self._by_label:
            return ""
        parts = {self.name(index): _fields(value) for index, value in self._values.items()}
        if not all(parts.values()):
            lines = (f"{self.name(index)}: {value!r}" for index, value in self._values.items())
            return "\n".join(map(printable, lines))
        # A column for each value, so that the table stays narrow however many fields they have.
        order = dict.fromkeys(field for each in parts.values() for field in each)
        return pd.DataFrame(parts, index=list(order)).to_string(na_rep="", line_width=_WIDTH)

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
        hint = ' Every answer was True or False, so kind="less" may be meant.'
        return f"{rule}, but {listed(answers)}.{hint * self._comparator.only_booleans}"

    def _explain_change(self, fault: Fault) -> str:
        left, right = self.name(fault.indices[0]), self.name(fault.indices[-1])
        if fault.keys:
            old, new = fault.keys
            return f"A key must not change, but key({left}) was {old!r} and then {new!r}."
        before, after = (("below", "level with", "above")[sign + 1] for sign in fault.signs)
        return f"Answers must not change, but {left} was {before} {right} and then {after} it."

    def _answer(self, a: int, b: int, once: bool) -> str:
        """What the function says of a pair, written as a call."""
        comparator, left, right = self._comparator, self.name(a), self.name(b)
        if comparator.kind == "compare" or (comparator.kind == "less" and once):
            return f"{comparator.kind}({left}, {right}) is {comparator.answer(a, b)}"
        sign = comparator.sign(a, b)
        if comparator.kind == "key":
            keys = [_cell(key) for key in comparator.keys([a, b])]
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


def _fields(value: Any) -> dict[str, str]:
    """The parts of a dict, a tuple, a list or a dataclass. Any other value has none."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    elif is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    elif isinstance(value, tuple | list):
        value = dict(enumerate(value))
    if not isinstance(value, Mapping) or len(value) > _MOST_FIELDS:
        return {}
    return {printable(str(name)): _cell(part) for name, part in value.items()}


def _cell(value: object) -> str:
    text = printable(repr(value) if isinstance(value, str) else str(value))
    return text if len(text) <= _WIDEST_CELL else f"{text[: _WIDEST_CELL - 3]}..."
