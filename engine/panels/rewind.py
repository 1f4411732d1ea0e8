"""Rewind the run, and see what the network of that moment made of the example on show."""

from engine.actions import action
from engine.display.controls import hint, slider
from engine.display.markup import Child, tag
from engine.display.pictures import thumbnail
from engine.lab.curves import accuracy_chart
from engine.lab.description import verdict
from engine.lab.instrument import Instrument
from engine.lab.subject import Subject
from engine.words import N_, _, count


class Rewind(Instrument):
    title = N_("Rewind")
    span = 12

    held: Subject | None = None  # kept on show while time moves, so that moments can be compared

    def begin(self) -> None:
        self.keep_up()

    def keep_up(self) -> None:
        """Let go of the example once the run moves on."""
        if self.held and self.lab.pinned is self.held and self.lab.is_stand_in:
            self.lab.pin(None)

    def stops(self) -> list[int]:
        """How many examples had been seen at each moment that can be returned to."""
        return sorted({*self.lab.run.history.snapshots, self.lab.run.seen})

    @action
    def to(self, stop: str) -> None:
        lab, stops = self.lab, self.stops()
        lab.pause()
        if not (lab.is_blank or lab.pinned):
            self.held = lab.subject
            lab.pin(self.held, stand_in=True)
        lab.clear_notice()
        lab.run.rewind(stops[min(int(stop), len(stops) - 1)])

    def draw(self) -> Child:
        lab, stops = self.lab, self.stops()
        control = slider(
            _("Go back to"),
            "rewind.to",
            value=stops.index(lab.run.seen),
            low=0,
            high=len(stops) - 1,
            shown=_("{n} examples", n=count(lab.run.seen)),
        )
        if lab.is_blank:
            pinned: Child = hint(_("Draw on the pad: your drawing stays as time goes back."))
        else:
            subject, shape = lab.subject, lab.dataset.shape
            pinned = (
                lab.dataset.is_picture and thumbnail(subject.values, shape),
                tag("p", tag("b", subject.name), tag("br"), verdict(lab.dataset, lab.view.output)),
            )
        words = hint(_("Training from an earlier moment replaces what came after it."))
        side = tag("div", control, tag("div", pinned, class_="pinned"), words)
        return tag("div", side, accuracy_chart(lab, marker=lab.run.seen), class_="rewinding")
