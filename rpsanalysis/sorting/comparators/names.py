"""What to call a user's values in a message. Long ones are shown once, and then go by a label."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

import pandas as pd

from ...text import printable

WIDTH = 80
_SHORT = 24  # Characters. A value that is written in no more needs no label.
_WIDEST_CELL, _MOST_FIELDS = 60, 100


class Names:
    """The names of the values at these indices. `labels` is the index of their Series or frame."""

    def __init__(
        self, values: Sequence[Any], labels: pd.Index[Any] | None, indices: Iterable[int]
    ) -> None:
        self._values, self._labels = {index: values[index] for index in indices}, labels
        self._by_label = any(len(repr(value)) > _SHORT for value in self._values.values())

    def name(self, index: int) -> str:
        """What to call a value: itself, or its row's label, or its position if labels repeat."""
        labels = self._labels
        if not self._by_label:
            return repr(self._values[index])
        if labels is None or not labels.is_unique:
            return f"values{'' if labels is None else '.iloc'}[{index}]"
        return printable(f"row {labels[[index]].tolist()[0]}")

    def where(self, indices: Iterable[int]) -> tuple[Any, ...]:
        """The labels at these indices, or the indices themselves if there are none."""
        return tuple(indices if self._labels is None else self._labels[list(indices)].tolist())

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
        return pd.DataFrame(parts, index=list(order)).to_string(na_rep="", line_width=WIDTH)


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
    return {printable(str(name)): shortened(part) for name, part in value.items()}


def shortened(value: object) -> str:
    """A value as a cell of the table shows it."""
    text = printable(repr(value) if isinstance(value, str) else str(value))
    return text if len(text) <= _WIDEST_CELL else f"{text[: _WIDEST_CELL - 3]}..."
