"""Which patients' reports a template is tested on."""

import math
from collections.abc import Iterable

from conceptkit.core.files import digest


def shuffled(patients: Iterable[str], seed: int) -> list[str]:
    """In an order that depends on the seed, but not on the order given."""
    return sorted(set(patients), key=lambda patient: digest([seed, patient]))


def held_out(patients: Iterable[str], share: float, seed: int) -> set[str]:
    order = shuffled(patients, seed)
    return set(order[: math.ceil(share * len(order))])
