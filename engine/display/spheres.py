"""Units as glowing spheres in columns, and the wires between them."""

from typing import NamedTuple

from engine.arrays import Shape
from engine.display.markup import Html, share, tag
from engine.words import number

MOST_SPHERES = 10  # in a column; a larger one is sampled
LARGEST_PLANE = 25  # pixels of a picture that can each have a sphere
MOST_LABELLED = 6  # spheres in a column that have room for their numbers
TOP, BOTTOM = 0.11, 0.97
MIDDLE = (TOP + BOTTOM) / 2


class Sphere(NamedTuple):
    unit: int
    x: float  # as fractions of the drawing
    y: float
    radius: int  # in pixels


class Wire(NamedTuple):
    start: Sphere
    end: Sphere
    strength: float  # from −1 to 1
    thickest: float  # in pixels

    @property
    def style(self) -> dict[str, float]:
        size = abs(self.strength)
        width = 0.5 + (self.thickest - 0.5) * size
        return {"stroke_width": round(width, 1), "opacity": round(0.2 + 0.8 * size, 1)}


def stack(shape: Shape, x: float, crowded: bool) -> list[Sphere]:
    """Spheres for a column of units, or for a sample of a large one."""
    height, width, channels = shape
    if height > 1 and channels == 1 and shape.size <= LARGEST_PLANE:
        # A small picture stands as a tilted card, so that no two wires start level.
        return [
            Sphere(unit, x + 0.08 * (unit % width - (width - 1) / 2), _level(unit, shape.size), 13)
            for unit in range(shape.size)
        ]
    count = min(shape.size, MOST_SPHERES)
    radius = 11 if crowded or count > MOST_LABELLED else 27 if count <= 3 else 20
    units = [turn * shape.size // count for turn in range(count)]
    if height >= count and width > 1:  # a picture is sampled down its middle, where the ink is
        rows = ((2 * turn + 1) * height // (2 * count) for turn in range(count))
        units = [(row * width + width // 2) * channels for row in rows]
    return [Sphere(unit, x, _level(turn, count), radius) for turn, unit in enumerate(units)]


def _level(turn: int, count: int) -> float:
    return TOP + (BOTTOM - TOP) * (turn + 0.5) / count


def lit(sphere: Sphere, glow: float, figure: float | None) -> Html:
    """`glow` is from −1 to 1, and `figure` is written on a sphere that has room for it."""
    place = {"cx": share(sphere.x), "cy": share(sphere.y)}
    light = round(abs(glow), 2)
    colour, text = "light" if glow >= 0 else "light below", None
    if figure is not None and sphere.radius >= 20:
        ink = "bright" if light > 0.45 else "faint"
        text = tag("text", number(figure), x=place["cx"], y=place["cy"], class_=ink)
    return tag(
        "g",
        tag("circle", **place, r=2 * sphere.radius, class_="halo", opacity=light),
        tag("circle", **place, r=sphere.radius, class_="globe"),
        tag("circle", **place, r=sphere.radius, class_=colour, opacity=light),
        text,
    )


def _lighting(name: str, **centre: str) -> Html:
    stops = [tag("stop", offset=offset) for offset in (0, 1)]
    return tag("radialGradient", stops, id=name, **centre)


LIGHTING = tag(
    "defs",
    _lighting("halo"),
    [_lighting(name, cx="35%", cy="30%", r="80%") for name in ("globe", "light", "light-below")],
)
