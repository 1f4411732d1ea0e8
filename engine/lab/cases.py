"""Cases: examples that a visitor makes up, in the data's own units."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.data.measurements import Measurements
from engine.lab.subject import Subject
from engine.words import _

if TYPE_CHECKING:
    from engine.lab.lab import Lab


class Case(Subject):
    """A subject that remembers the values that its inputs were worked out from."""

    measured: Sequence[float] = ()


def measurements(lab: "Lab") -> Measurements:
    assert isinstance(lab.dataset, Measurements)  # the panel's `need` has seen to that
    return lab.dataset


def pin_case(lab: "Lab", values: Sequence[float]) -> None:
    case = Case(_("Your case"), measurements(lab).inputs(values))
    case.measured = values
    lab.pin(case)


def pinned_case(lab: "Lab") -> list[float]:
    """The values of the example that is pinned, or else typical ones."""
    dataset = measurements(lab)
    if not lab.pinned:
        return [column.typical for column in dataset.columns]
    if isinstance(lab.pinned, Case) and lab.pinned.measured:
        return list(lab.pinned.measured)
    cells = dataset.encoder.decode(lab.pinned.values)
    return [column.value(cell) for column, cell in zip(dataset.columns, cells, strict=True)]
