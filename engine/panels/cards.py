"""The training set as cards to pick from, and the chosen card's pixels to edit."""

from engine.actions import action
from engine.display.controls import button, hint, toggle
from engine.display.markup import Child, Html, picture, tag
from engine.display.pictures import thumbnail
from engine.lab import needs
from engine.lab.description import unit_name, verdict
from engine.lab.instrument import Instrument
from engine.lab.subject import Subject
from engine.words import N_, _, number

MOST_CARDS = 24
MOST_EDITABLE = 36  # pixels


class TrainingCards(Instrument):
    title = N_("Training set")
    span = 3
    need = needs.PICTURES

    def begin(self) -> None:
        self.cards: list[Subject] = []

    @action
    def pick(self, index: int) -> None:
        """Choose a card; choosing it again goes back to following the training."""
        lab = self.lab
        lab.consider(None if lab.pinned and lab.pinned.card == index else lab.example(index))

    @action
    def flip(self, pixel: int) -> None:
        """Edit a copy of the card on show. The training set keeps the original."""
        lab, values = self.lab, self.lab.subject.values[:]
        values[pixel] = 0.0 if values[pixel] > 0.5 else 1.0
        lab.consider(Subject(_("Your card"), values, lab.subject.target))

    @action
    def relabel(self) -> None:
        lab, classes = self.lab, len(self.lab.dataset.classes)
        relabelled = lab.subject.labelled(((lab.subject.label or 0) + 1) % classes, classes)
        lab.pin(relabelled._replace(name=_("Your card")))

    def draw(self) -> Child:
        lab = self.lab
        if not self.cards:
            first = map(lab.example, range(min(lab.dataset.training.count, MOST_CARDS)))
            self.cards = sorted(first, key=lambda each: -(each.label or 0))
        cards = tag("div", map(self.card, self.cards), class_="deck")
        editable = lab.dataset.shape.size <= MOST_EDITABLE and lab.dataset.shape.channels == 1
        return cards, hint(lab.dataset.note), self.editor() if editable else None

    def card(self, each: Subject) -> Html:
        dataset = self.lab.dataset
        label = _("{example}, class", example=each.name)
        content = (
            thumbnail(each.values, dataset.shape, label),
            tag("span", dataset.classes[each.label or 0]),
        )
        return toggle(content, each.card == self.lab.subject.card, "cards.pick", each.card)

    def editor(self) -> Html:
        lab, subject = self.lab, self.lab.subject
        width = lab.dataset.shape.width
        pixels = [
            button(
                picture(
                    tag("rect", width="100%", height="100%", opacity=round(value, 2)),
                    label=f"{unit_name(lab.dataset, lab.run.network, 0, at)}: {number(value, 1)}",
                ),
                "cards.flip",
                at,
            )
            for at, value in enumerate(subject.values)
        ]
        rows = [tag("div", pixels[at : at + width]) for at in range(0, len(pixels), width)]
        label = _("Class {name}", name=lab.dataset.classes[subject.label or 0])
        said = verdict(lab.dataset, lab.view.output) if lab.shows(lab.view.output) else ""
        side = tag(
            "div",
            tag("b", subject.name),
            hint(_("Tap a pixel to change it.")),
            button(label, "cards.relabel"),
            tag("p", said, class_="in-words"),
        )
        return tag("div", tag("div", rows, class_="pixel-card"), side, class_="editor")
