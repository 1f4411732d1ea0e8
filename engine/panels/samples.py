"""A few examples that the network never trains on, each with its present guess."""

from functools import cached_property

from engine.actions import action
from engine.display.markup import Child, tag
from engine.lab import needs
from engine.lab.instrument import Instrument
from engine.lab.marking import marked_pictures
from engine.lab.subject import Subject
from engine.words import N_

SHOWN = 10
SEARCHED = 200


class Samples(Instrument):
    title = N_("Examples it never trains on")
    span = 3
    need = needs.TEST_PICTURES

    @cached_property
    def subjects(self) -> list[Subject]:
        """The first of each class, then the second of each, until there are enough."""
        examples = self.lab.run.examiner.examples
        labels = [examples.label(index) for index in range(min(examples.count, SEARCHED))]
        turns = [(labels[:at].count(label), label, at) for at, label in enumerate(labels)]
        return [self.lab.example(at, held_out=True) for *_order, at in sorted(turns)[:SHOWN]]

    @action
    def pick(self, at: int) -> None:
        self.lab.consider(self.subjects[at])

    def draw(self) -> Child:
        pictures = marked_pictures(self.lab, self.subjects, "samples.pick")
        return tag("div", pictures, class_="samples")
