"""Teach it your hand: correct a guess, and the network trains on your drawing among old ones."""

from collections.abc import Generator
from typing import NamedTuple

from engine.actions import RefusedError, action
from engine.arrays import Floats
from engine.display.controls import button, hint, row, table
from engine.display.markup import Child, Html, tag
from engine.display.pictures import thumbnail
from engine.lab import needs
from engine.lab.description import answer, score_name
from engine.lab.instrument import Instrument
from engine.lab.run import DivergedError
from engine.words import N_, _, likelihood, percent

VARIATIONS = 12
OLD_PER_NEW = 50  # old examples in each round, so that it keeps everyone else's hand
ROUNDS = 120
MOST_SITTINGS = 3  # a drawing that is still not learned contradicts what it knows
BOLDNESS = 0.2  # the rate that a sitting starts at, as a share of the course's first rate
LEARNED = 0.8
MOST_LESSONS = 20


class Lesson(NamedTuple):
    values: Floats
    variations: list[Floats]
    target: Floats
    label: int


class Teach(Instrument):
    title = N_("Teach it your hand")
    span = 12
    need = needs.PAD

    def begin(self) -> None:
        self.lessons: list[Lesson] = []
        self.results: list[tuple[str, str, str]] = []  # before, then after
        self.version = -1  # of the weights that the lesson left

    @action
    def correct(self, label: int) -> Generator[None, None, None]:
        lab = self.lab
        if not lab.pad or not lab.pad.strokes:
            raise RefusedError(_("Draw something on the pad first."))
        lab.pause()
        subject = lab.subject.labelled(label, len(lab.dataset.classes))
        lab.pin(subject)
        assert subject.target
        variations = lab.dataset.variations(lab.pad.strokes, VARIATIONS, lab.run.seen)
        lesson = Lesson(subject.values, [subject.values, *variations], subject.target, label)
        self.lessons = [*self.lessons, lesson][-MOST_LESSONS:]
        return self.study(self.lessons, lab.interruptions)

    @action
    def draw_another(self) -> None:
        assert self.lab.pad
        self.lab.pad.clear()
        self.lab.reveal("pad")

    def study(self, lessons: list[Lesson], turn: int) -> Generator[None, None, None]:
        lab, newest = self.lab, lessons[-1]
        self.results = [self.result(newest)]
        try:
            for done in range(MOST_SITTINGS * ROUNDS):
                if turn != lab.interruptions or (done and not done % ROUNDS and self.knows(newest)):
                    break
                self.practise(lessons, done)
                self.version = lab.run.version
                yield
        except DivergedError:
            lab.diverged()
            return
        if lessons is self.lessons:  # no reset or newer lesson has come meanwhile
            self.results.append(self.result(newest))
            words = _("Taught. It now says {guess}, {sure} sure. Its test score is {accuracy}.")
            guess, sure, accuracy = self.results[-1]
            lab.tell(words.format(guess=guess, sure=sure, accuracy=accuracy))

    def practise(self, lessons: list[Lesson], done: int) -> None:
        """One round: the newest drawing, any of them in turn, then old examples."""
        run = self.lab.run
        # Each sitting ends gently, or its last few examples would leave their mark.
        run.trainer.least_rate = BOLDNESS * run.recipe.rate * (1 - done % ROUNDS / ROUNDS)
        try:
            for lesson in (lessons[-1], lessons[done % len(lessons)]):
                run.learn(lesson.variations[done % len(lesson.variations)], lesson.target)
            until = run.seen + OLD_PER_NEW
            while run.seen < until:
                run.train(until - run.seen)
        finally:
            run.trainer.least_rate = 0.0

    def knows(self, lesson: Lesson) -> bool:
        return self.lab.predict(lesson.values)[lesson.label] >= LEARNED

    def result(self, lesson: Lesson) -> tuple[str, str, str]:
        output, accuracy = self.lab.predict(lesson.values), self.lab.run.marks().accuracy
        return answer(self.lab.dataset, output), likelihood(max(output)), percent(accuracy, 1)

    def draw(self) -> Child:
        lab, dataset = self.lab, self.lab.dataset
        # The pad may have scrolled out of sight.
        drawing = None
        if lab.pinned and lab.pinned.drawn:
            drawing = thumbnail(lab.pinned.values, dataset.shape, lab.pinned.name)
        answers = [button(name, "teach.correct", at) for at, name in enumerate(dataset.classes)]
        ask = tag(
            "div",
            tag("h3", _("Draw on the pad, then say what it really is")),
            row(drawing, button(_("Draw a new one"), "teach.draw_another")),
            tag("div", answers, class_="row answers"),
            hint(_("It trains on yours, mixed with old examples. Nothing leaves this device.")),
            row(
                thumbnail(each.values, dataset.shape, dataset.classes[each.label])
                for each in self.lessons
            ),
        )
        is_current = self.results and self.version == lab.run.version
        return tag("div", ask, self.comparison() if is_current else None, class_="teaching")

    def comparison(self) -> Html:
        names = (_("Reads your drawing as"), _("How sure"), score_name(self.lab.dataset))
        before, after, *_none = (*self.results, ("…",) * len(names))
        return table(
            (_("Lesson {n}", n=len(self.lessons)), _("before"), _("after")),
            zip(names, before, after, strict=True),
        )
