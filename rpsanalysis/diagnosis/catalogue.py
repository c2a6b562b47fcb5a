"""Every known mistake, the named ones first, and the totals that they give."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..rules import rules_for
from . import families, mistakes
from .mistakes import Mistake, every_round
from .outline import Outline

FAMILIES = {
    "classic": mistakes.classics,
    "loop": mistakes.loop_faults,
    "other reading": families.misreadings,
    "wrong source": families.wrong_sources,
    "wrong order": families.wrong_orders,
    "wrong branch": families.wrong_branches,
    "typo": families.typos,
    "exchange": families.exchanges,
}


@cache
def by_family(part: int) -> dict[str, list[Mistake]]:
    """The mistakes of each family. Those that behave alike appear once, under the first name."""
    right = rules_for(part).payoff
    found: dict[object, tuple[str, Mistake]] = {}
    for family, members in FAMILIES.items():
        for mistake in members(part):
            if mistake.rounds_scored is every_round and (mistake.table == right).all():
                continue
            behaviour = (mistake.rounds_scored, *mistake.table.flat)
            home, first = found.setdefault(behaviour, (family, mistake))
            # A family that only restates a named mistake adds nothing to its advice.
            another_cause = family == "classic" or home not in ("classic", "loop", family)
            if first is not mistake and another_cause:
                both = f"{first.explanation} The same points come from: {mistake.name}."
                found[behaviour] = home, first._replace(explanation=both)
    return {name: [m for family, m in found.values() if family == name] for name in FAMILIES}


@cache
def catalogue(part: int) -> tuple[Mistake, ...]:
    """Every known mistake for a part."""
    return tuple(mistake for members in by_family(part).values() for mistake in members)


def totals_under(known: Sequence[Mistake], guide: Outline) -> NDArray[np.int64]:
    """The total under each mistake. For many guides, a row per mistake and a column per guide."""
    return np.array([mistake.rounds_scored(guide) @ mistake.table.ravel() for mistake in known])


def right_totals(part: int, guide: Outline) -> NDArray[np.int64]:
    """The right total of one guide, or of each of many."""
    return np.asarray(guide.every @ rules_for(part).payoff.ravel())
