"""This run beside the one before it."""

from engine.display.controls import hint, table
from engine.display.markup import Child
from engine.lab.curves import accuracy_chart
from engine.lab.description import score_name
from engine.lab.instrument import Instrument
from engine.words import N_, _, count, number, percent


class Compare(Instrument):
    title = N_("Compare runs")
    span = 3

    def draw(self) -> Child:
        lab = self.lab
        if not lab.previous:
            words = _("Train, then change a setting: the last run stays here to compare.")
            return accuracy_chart(lab), hint(words)
        last = lab.previous[-1]
        runs = ((_("this run"), lab.run.seen, lab.marks), (_("last run"), last.seen, last.marks))
        rows = [
            (name, count(seen), number(marks.loss, 3), percent(marks.accuracy, 1))
            for name, seen, marks in runs
        ]
        headings = (_("Which"), _("Examples"), _("Loss"), score_name(lab.dataset))
        return accuracy_chart(lab), table(headings, rows)
