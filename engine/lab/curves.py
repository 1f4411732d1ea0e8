"""A run's loss and accuracy as charts, with the run before it for comparison."""

from typing import TYPE_CHECKING

from engine.display.charts import Axis, Line, chart, even_axis, tenfold_axis
from engine.display.markup import Html
from engine.lab.description import score_name
from engine.lab.history import Moment
from engine.words import _, number, percent

if TYPE_CHECKING:
    from engine.lab.lab import Lab

FEWEST_AVERAGED = 20  # the mean loss of fewer training examples than this is only noise


def accuracy_chart(lab: "Lab", marker: int | None = None) -> Html:
    story = lab.run.story(lab.marks)
    lines = [Line(_("this run"), _accuracies(story), "main", percent(lab.marks.accuracy, 1))]
    if earlier := _accuracies(lab.previous):
        lines.append(Line(_("last run"), earlier, "earlier", percent(earlier[-1][1], 1)))
    y = even_axis(score_name(lab.dataset), 1.0, percent)
    return chart(lines, _examples_seen(lab, story), y, marker)


def loss_chart(lab: "Lab") -> Html:
    story, held_out = lab.run.story(lab.marks), lab.dataset.held_out
    now = next(moment for moment in story if moment.seen == lab.run.seen)
    name = _("test") if held_out else _("training")
    lines = [Line(name, _losses(story), "main", number(now.marks.loss, 3))]
    if held_out:
        points = [(each.seen, each.training_loss) for each in story if each.seen >= FEWEST_AVERAGED]
        latest = number(now.training_loss, 3) if now.seen else ""
        lines.append(Line(_("training"), points, "second", latest))
    if earlier := _losses(lab.previous):
        lines.append(Line(_("last run"), earlier, "earlier", number(earlier[-1][1], 3)))
    highest = max(loss for line in lines for _seen, loss in line.points)
    return chart(lines, _examples_seen(lab, story), even_axis(_("loss"), highest))


def _accuracies(story: list[Moment]) -> list[tuple[float, float]]:
    return [(moment.seen, moment.marks.accuracy) for moment in story]


def _losses(story: list[Moment]) -> list[tuple[float, float]]:
    return [(moment.seen, moment.marks.loss) for moment in story]


def _examples_seen(lab: "Lab", story: list[Moment]) -> Axis:
    longest = max(lab.run.recipe.course, *(moment.seen for moment in story + lab.previous))
    return tenfold_axis(_("examples seen"), longest)
