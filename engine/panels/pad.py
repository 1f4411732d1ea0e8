"""The pad: draw something for the network to read."""

from engine.actions import action
from engine.display.controls import button, row
from engine.display.markup import Child, tag
from engine.display.pictures import thumbnail
from engine.lab import needs
from engine.lab.instrument import Instrument
from engine.lab.strokes import scribble
from engine.words import N_, _


class DrawingPad(Instrument):
    title = N_("Your drawing")
    span = 3
    need = needs.PAD

    def begin(self) -> None:
        self.scribbles = 0

    @action
    def scribble(self) -> None:
        assert self.lab.pad
        self.scribbles += 1
        self.lab.pad.replace(scribble(self.scribbles))

    def draw(self) -> Child:
        lab = self.lab
        assert lab.pad
        borrowed = None
        if not lab.is_blank and not lab.subject.drawn:
            picture = thumbnail(lab.subject.values, lab.dataset.shape)
            borrowed = tag("foreignObject", picture, x=10, y=10, width=80, height=80)
        digits = tuple(lab.dataset.classes) == tuple("0123456789")
        return (
            lab.pad.html(_("Draw a digit") if digits else _("Draw here"), borrowed),
            row(button(_("Clear"), "clear"), button(_("Scribble"), "pad.scribble")),
        )
