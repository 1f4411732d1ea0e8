"""The lab showing off by itself: its picture for the hall, and its gallery demonstration."""

from collections.abc import Iterator
from itertools import chain, count
from typing import TYPE_CHECKING

from engine.lab.instrument import instrument
from engine.lab.strokes import beginning

if TYPE_CHECKING:
    from engine.lab.lab import Lab

COVER_TRAINING = 600_000_000  # multiplications: enough to show skill without slowing a build
PEN_MOVES = 24


def cover(lab: "Lab") -> str:
    """The first picture that a panel offers, after some training; else the network's diagram."""
    run = lab.run
    wanted = min(run.recipe.course, COVER_TRAINING // run.network.multiplications)
    while run.seen < wanted and not lab.collapse:
        lab.work(wanted - run.seen)
    offers = (panel.cover() for panel in chain(*lab.instruments) if panel.name != "diagram")
    picture = next(filter(None, offers), None) or instrument(lab, "diagram").cover()
    run.restart()
    lab.afresh()
    return picture


def demonstrate(lab: "Lab") -> Iterator[float]:
    """Learn from scratch, then read some drawings if there is a pad, and begin again."""
    seeds = count()
    while True:
        lab.reset()
        lab.start()
        while lab.running:
            yield from _draw(lab, next(seeds))
        for _ in range(3):
            yield from _draw(lab, next(seeds))


def _draw(lab: "Lab", seed: int) -> Iterator[float]:
    if lab.pad and (strokes := lab.dataset.sample(seed * 7 % len(lab.dataset.classes), seed)):
        lab.pad.clear()
        for move in range(1, PEN_MOVES + 1):
            lab.pad.replace(beginning(strokes, move / PEN_MOVES))
            lab.effects.pop("announcement", None)  # nobody asked to be told
            yield 0.04
    yield 1.5
