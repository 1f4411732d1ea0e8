"""A walk through one example, a stage at a time, forwards or back."""

from engine.arrays import Floats
from engine.lab.history import Snapshot
from engine.lab.run import Run
from engine.lab.stages import Stage, no_update, stages_of
from engine.lab.subject import Subject
from engine.network.network import Network


class Walk:
    """`network` is a twin that has already been through the example; stages reveal its values.

    The last stage is the real thing: the run learns from the example, and unlearns it on the way
    back. With no right answer it learns nothing, unless it `may_suppose` that its guess is one.
    """

    def __init__(
        self, run: Run, subject: Subject, network: Network, from_deck: bool, may_suppose: bool
    ) -> None:
        self.run, self.subject, self.network, self.from_deck = run, subject, network, from_deck
        self.stages = stages_of(network, run.trainer)
        if subject.held_out or (subject.target is None and not may_suppose):
            self.stages[-1] = no_update(subject.held_out)
        self.at = 0
        self.rate = run.trainer.rate
        self.before = Snapshot.of(run.trainer)

    @property
    def stage(self) -> Stage:
        return self.stages[self.at]

    @property
    def finished(self) -> bool:
        return self.at == len(self.stages) - 1

    def has_reached(self, values: Floats) -> bool:
        """Whether one of the network's arrays has been worked out yet."""
        return any(stage.values is values for stage in self.stages[: self.at + 1])

    def go_to(self, at: int) -> None:
        had_learned = self.stage.kind == "update"
        self.at = min(max(at, 0), len(self.stages) - 1)
        if had_learned and not self.finished:
            self.run.restore(self.before)
            self.run.history.forget_after(self.run.seen)
        elif self.stage.kind == "update" and not had_learned:
            if self.from_deck:
                self.run.train(1)
            else:
                self.run.learn(self.network.input, self.network.target)
