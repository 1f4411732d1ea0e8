"""Test pictures to pick from, with the network's present guess at each marked right or wrong."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.arrays import largest
from engine.display.controls import toggle
from engine.display.markup import Child, Html, tag
from engine.display.pictures import thumbnail
from engine.lab.subject import Subject
from engine.words import _

if TYPE_CHECKING:
    from engine.lab.lab import Lab


def marked_pictures(lab: "Lab", subjects: Sequence[Subject], action: str) -> list[Html]:
    """A button for each, which calls `action` with its place in the list."""
    return [
        toggle(_marked(lab, subject), subject == lab.singled_out, action, at)
        for at, subject in enumerate(subjects)
    ]


def _marked(lab: "Lab", subject: Subject) -> Child:
    dataset, guess = lab.dataset, largest(lab.predict(subject.values))
    label = _("A real {name}, read as", name=dataset.classes[subject.label or 0])
    mark, outcome = ("✓", "right") if guess == subject.label else ("✗", "wrong")
    said = tag("span", dataset.classes[guess]), tag("i", mark)
    picture = thumbnail(subject.values, dataset.shape, label)
    return picture, tag("span", said, class_=f"mark {outcome}")
