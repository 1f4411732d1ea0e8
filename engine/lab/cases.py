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


def pin_case(lab: "Lab", values: Sequence[float], stand_in: bool = False) -> None:
    case = Case(_("Your case"), measurements(lab).inputs(values))
    case.measured = values
    lab.pin(case, stand_in)


def pinned_case(lab: "Lab") -> list[float]:
    """The values of the example that is singled out, or else typical ones."""
    dataset, subject = measurements(lab), lab.singled_out
    if not subject:
        return [column.typical for column in dataset.columns]
    if isinstance(subject, Case) and subject.measured:
        return list(subject.measured)
    cells = dataset.encoder.decode(subject.values)
    return [column.value(cell) for column, cell in zip(dataset.columns, cells, strict=True)]
