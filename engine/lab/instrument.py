"""An instrument is a panel that any declared network can use. Each is in `engine.panels`."""

from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING

from engine.apparatus import Panel
from engine.lab.needs import Need
from engine.lab.run import Run

if TYPE_CHECKING:
    from engine.lab.lab import Lab


class UnsuitedError(ValueError):
    """A panel cannot show this network or its data."""


class Instrument(Panel):
    need: Need | None = None

    def __init__(self, lab: "Lab") -> None:
        self.lab = lab
        self.name = type(self).__module__.rpartition(".")[2]
        self.check(lab.run)
        self.mount()
        self.begin()

    def check(self, run: Run) -> None:
        if self.need and not self.need.is_met(run):
            raise UnsuitedError(f'the "{self.name}" panel needs {self.need.words}.')

    def mount(self) -> None:
        """Prepare whatever depends on the network. Called for each new one, before `begin`."""

    def begin(self) -> None:
        """Put the panel's own state as it first was. Called again on reset."""

    def keep_up(self) -> None:
        """Do any work that goes with training. Called after each slice, drawn or not."""

    def cover(self) -> str:
        """A picture for the hall, if this panel makes a good one."""
        return ""


def instrument(lab: "Lab", name: str) -> Instrument:
    module = import_module(f"engine.panels.{name}").__name__
    return next(kind(lab) for kind in Instrument.__subclasses__() if kind.__module__ == module)


def instruments(lab: "Lab", entries: Iterable[str]) -> list[list[Instrument]]:
    """The panels for a list such as ["diagram", "loss + accuracy"]."""
    return [[instrument(lab, name.strip()) for name in entry.split("+")] for entry in entries]
