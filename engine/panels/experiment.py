"""Experiment: change a setting, and start again to compare."""

from engine.display.controls import button, choice, hint, row
from engine.display.markup import Child, tag
from engine.lab.instrument import Instrument
from engine.lab.settings import values_of
from engine.words import N_, _


class Experiment(Instrument):
    title = N_("Experiment")
    span = 3

    def draw(self) -> Child:
        lab = self.lab
        values = values_of(lab.run.options) | lab.chosen
        menus = [
            choice(label, "change", name, options=choices, chosen=values.get(name, ""))
            for name, label, choices, _parse in lab.settings.values()
            if choices
        ]
        words = _("Each change starts a new network. The page’s address keeps your settings.")
        undo = button(_("Put every setting back"), "begin_again", {}) if lab.chosen else None
        return tag("div", menus, class_="menus"), hint(words), row(undo)
