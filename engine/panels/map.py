"""The decision map: the network's answer at every point of a plane, under its examples."""

from array import array
from collections.abc import Sequence

from engine.actions import RefusedError, action
from engine.display.controls import button, choice, hint, row, toggle
from engine.display.markup import Child, Html, cover, join, tag
from engine.display.pad import MOVES
from engine.display.scatter import SIDE, ring, scatter, swatch
from engine.lab import needs
from engine.lab.cases import measurements, pin_case, pinned_case
from engine.lab.description import unit_name, verdict
from engine.lab.instrument import Instrument
from engine.maps.plane import Plane
from engine.maps.points import borders, points
from engine.maps.territory import Response, Territory, Unit
from engine.words import N_, _

MOST_ADDED = 200
MOST_BUTTONS = 4  # classes; more are chosen from a menu
MOST_IN_KEY = 12
KEY_STEP = 0.05


class Map(Instrument):
    """With two columns, a tap adds an example. With more, the map is a slice through the pinned
    case, and a tap moves that case."""

    title = N_("Decision map")
    span = 4
    need = needs.TWO_NUMBERS

    axes: Sequence[int] = ()
    added: Sequence[Sequence[float]] = ()  # the visitor's examples, the answer last
    beneath = b""  # the examples that they were added to
    kind = 0
    shows_tests = False

    def mount(self) -> None:
        self.dataset = measurements(self.lab)
        self.title = Map.title if self.dataset.classes else N_("Map of its predictions")
        self.axes = self.axes or self.dataset.numeric[-2:]
        if self.beneath != self.dataset.training.bytes:
            self.beneath, self.added = self.dataset.training.bytes, ()
        self.lay_out()
        if self.added:
            self.teach(self.added)

    def lay_out(self) -> None:
        self.plane = Plane(self.dataset, *self.axes)
        self.answers = Territory(self.plane, self.lab.run.network, self.lab.setup.host)
        self.magnify(None)
        self.examples = points(self.plane, self.dataset.training)
        held_out = self.dataset.held_out
        self.tests = points(self.plane, held_out, hollow=True) if held_out else None

    # Actions

    @action
    def magnify(self, unit: Unit | None) -> None:
        """Show what one unit responds to, or with none, the network's answers again."""
        self.unit, network = unit, self.lab.run.network
        self.territory = (
            Response(self.plane, network, self.lab.setup.host, unit) if unit else self.answers
        )

    @action
    def tap(self, x: float, y: float) -> None:
        case = self.case_at(x, 1 - y)
        if self.dataset.is_plane:
            self.add(case)
        else:
            pin_case(self.lab, case)

    @action
    def press(self, key: str) -> None:
        case = pinned_case(self.lab)
        if key in MOVES:
            (x, y), (right, down) = self.plane.place(case), MOVES[key]
            case = self.case_at(x + right * KEY_STEP, y - down * KEY_STEP)
            pin_case(self.lab, case)
            self.lab.announce(f"{self.where(case)}. {verdict(self.dataset, self.lab.view.output)}")
        elif key in (" ", "Enter") and self.dataset.is_plane:
            self.add(case)
        elif key in ("Delete", "Backspace"):
            self.undo()
        elif key == "Escape":
            self.lab.pin(None)

    @action
    def choose(self, kind: int | str) -> None:
        self.kind = int(kind)

    @action
    def undo(self) -> None:
        if self.added:
            self.teach(self.added[:-1])

    @action
    def show_tests(self) -> None:
        self.shows_tests = not self.shows_tests

    @action
    def set_axis(self, axis: int, column: str) -> None:
        chosen, other = int(column), self.axes[1 - axis]
        other = self.axes[axis] if other == chosen else other
        self.axes = (other, chosen) if axis else (chosen, other)
        self.lay_out()

    def case_at(self, x: float, y: float) -> list[float]:
        case = pinned_case(self.lab)
        for at, scale, place in zip(self.axes, (self.plane.x, self.plane.y), (x, y), strict=True):
            case[at] = scale.value(min(max(place, 0.0), 1.0))
        return case

    def add(self, case: Sequence[float]) -> None:
        if len(self.added) >= MOST_ADDED:
            raise RefusedError(_("The map is full. Undo some points first."))
        target = self.dataset.target
        answer = self.kind if self.dataset.classes else (target.low, target.high)[self.kind]
        self.teach([*self.added, [*case, answer]])
        self.lab.announce(_("Added a point at {place}.", place=self.where(case)))
        if "run" in self.lab.controls and not self.lab.busy:
            self.lab.start()
            self.lab.stop_at = min(self.lab.stop_at, self.lab.run.seen + self.lab.run.recipe.course)

    def teach(self, added: Sequence[Sequence[float]]) -> None:
        dataset, self.added = self.dataset, added
        cells = array("f")
        for *case, answer in added:
            cells.extend([*dataset.cells(case), dataset.target.cell(answer)])
        rings = [ring(self.plane.place(case), "own") for case in added]
        self.own = join(points(self.plane, dataset.rows(cells.tobytes())), rings)
        self.lab.run.train_on(dataset.rows(self.beneath + cells.tobytes()))

    # Drawing

    def where(self, case: Sequence[float]) -> str:
        columns = self.dataset.columns
        return ", ".join(f"{columns[at].name} {columns[at].text(case[at])}" for at in self.axes)

    def layers(self) -> tuple[str, Html]:
        self.plane.hold(pinned_case(self.lab))
        ground, path = self.territory.draw()
        return ground, join(borders(path) if self.dataset.classes else None, self.examples)

    def draw(self) -> Child:
        ground, drawing = self.layers()
        tests = tag("g", self.tests if self.shows_tests else None)
        cursor = ring(self.plane.place(pinned_case(self.lab)), "ring" if self.lab.pinned else "cue")
        label = _("Decision map. Arrow keys move the ring.")
        if self.dataset.is_plane:
            label = _("Decision map. Arrow keys move the ring, Space adds a point, Delete undoes.")
        plot = scatter(
            self.plane.x,
            self.plane.y,
            (drawing, tests, tag("g", self.own if self.added else None), cursor),
            ground,
            id="map",
            data_point="map.tap",
            data_keys="map.press",
            tabindex=0,
            role="application",
            aria_label=label,
        )
        if self.unit:
            name = unit_name(self.dataset, self.lab.run.network, *self.unit)
            back = button(_("Back to its answers"), "map.magnify", None)
            return plot, row(back, hint(_("Showing {unit}", unit=name)))
        return plot, self.tools() if self.dataset.is_plane else self.slicing()

    def names(self) -> Sequence[str]:
        target = self.dataset.target
        return self.dataset.classes or (target.text(target.low), target.text(target.high))

    def tools(self) -> Child:
        names = self.names()
        kinds: Child = [
            toggle([swatch(kind), name], kind == self.kind, "map.choose", kind)
            for kind, name in enumerate(names[:MOST_BUTTONS])
        ]
        if len(names) > MOST_BUTTONS:
            options = {str(kind): name for kind, name in enumerate(names)}
            kinds = choice(_("Class"), "map.choose", options=options, chosen=str(self.kind))
        tests = toggle([swatch(1, hollow=True), _("Tests")], self.shows_tests, "map.show_tests")
        undo = button(_("Undo"), "map.undo", disabled=not self.added)
        return (
            row(kinds, undo, tests if self.tests else None),
            self.key() if len(names) > MOST_BUTTONS else None,
            hint(_("Tap the map to add a point of your own.")),
        )

    def slicing(self) -> Child:
        columns = self.dataset.columns
        options = {str(at): columns[at].name for at in self.dataset.numeric}
        menus = [
            choice(label, "map.set_axis", axis, options=options, chosen=str(self.axes[axis]))
            for axis, label in enumerate((_("Across"), _("Up")))
        ]
        words = _("Colours: its answers, if the other columns stay as they are.")
        return self.key(), row(menus), hint(words)

    def key(self) -> Html:
        items = [tag("li", swatch(at), name) for at, name in enumerate(self.names()[:MOST_IN_KEY])]
        return tag("ul", items, class_="classes")

    def cover(self) -> str:
        ground, drawing = self.layers()
        whole = {"width": SIDE, "height": SIDE}
        frame = tag("clipPath", tag("rect", rx=50, **whole), id="map-frame")
        shown = tag("g", tag("image", href=ground, **whole), drawing, clip_path="url(#map-frame)")
        return cover(tag("g", frame, shown, transform="translate(68 18) scale(0.264)"))
