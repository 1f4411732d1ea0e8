"""The line above the stage: the step being taken, what has gone wrong, or what to try."""

from typing import TYPE_CHECKING

from engine.display.controls import button, icon
from engine.display.markup import Child, Html, tag
from engine.lab import settings
from engine.lab.strokes import is_scribble
from engine.lab.trouble import Trouble, diagnose
from engine.words import _

if TYPE_CHECKING:
    from engine.lab.lab import Lab


def notice(lab: "Lab") -> Child:
    if walk := lab.walk:
        heading = f"{walk.at + 1}/{len(walk.stages)} {walk.stage.name}"
        back = button([icon("back"), _("Back")], "back", id="back")
        return tag("p", tag("b", heading), " ", walk.stage.story), back
    if trouble := lab.collapse or diagnose(lab.run, lab.marks):
        return tag("p", trouble.story, class_="trouble"), way_back(lab, trouble)
    return tag("p", lab.message or prompt(lab))


def way_back(lab: "Lab", trouble: Trouble) -> Html:
    """Undo the setting most likely to blame; failing that, lower the rate; else reset."""
    for name in trouble.cures:
        if name in lab.chosen:
            words = _("Put back: {setting}", setting=lab.settings[name].label)
            return button(words, "change", name, settings.values_of(lab.declared)[name])
    if lab.chosen:
        return button(_("Put every setting back"), "begin_again", {})
    rates = lab.settings["rate"].choices if "rate" in lab.settings else ()
    if lower := [rate for rate in rates if float(rate) <= lab.run.recipe.rate / 3]:
        return button(_("Try a lower rate"), "change", "rate", lower[-1])
    return button(_("Reset"), "reset")


def prompt(lab: "Lab") -> str:
    """What a visitor might like to know, when nothing else needs saying."""
    if lab.busy:
        return _("Learning: guess, measure the error, nudge every weight, and again.")
    if lab.pad and lab.pad.strokes and is_scribble(lab.pad.strokes):
        return _(
            "A scribble still gets an answer. The probabilities must add up to 1, "
            "so the network has no way to say “none of these”."
        )
    if lab.run.seen >= lab.run.recipe.course:
        if lab.pad:
            return _("It has finished its course. Draw on the pad: can you fool it?")
        return _("It has finished its course. Open an instrument below to look closer.")
    if "run" not in lab.controls:
        return ""
    if lab.run.seen:
        return _("Paused. Run on, or open an instrument below to look closer.")
    if lab.pad and lab.untouched:
        return _("This network knows nothing yet. Draw on the pad, and watch it learn to read.")
    if not lab.dataset.classes:
        return _("Its weights are random, so any fit so far is luck. Run training to teach it.")
    return _("This network knows nothing yet: its weights are random. Run training to teach it.")
