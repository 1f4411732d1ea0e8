"""The accuracy curve."""

from engine.display.markup import Child
from engine.lab.curves import accuracy_chart
from engine.lab.instrument import Instrument
from engine.words import N_


class Accuracy(Instrument):
    title = N_("Accuracy curve")
    span = 3

    def draw(self) -> Child:
        return accuracy_chart(self.lab)
