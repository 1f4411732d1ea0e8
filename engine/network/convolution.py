"""Layers for pictures: filters that slide across them, and pooling that shrinks them."""

from array import array
from collections.abc import Iterator
from math import inf

from engine.arrays import Floats, Shape, clear, zeros
from engine.network.layers import BAND, Layer, Units, Weighted

MOST_ABREAST = 4  # patches


class Convolution(Weighted):
    """Lays the same square filters on every patch of a picture. Each filter draws one map."""

    def __init__(self, before: Units, shape: Shape, side: int) -> None:
        channels = before.shape.channels
        super().__init__(before, shape, rows=side * side * channels)
        self.side = side
        # Where each patch begins in the input, and how far from there each row of weights reads.
        self.corners = places(before.shape, shape.height, shape.width)
        pixels = places(before.shape, side, side)
        self.offsets = array("i", [pixel + on for pixel in pixels for on in range(channels)])
        # One patch's sums seldom fill a band, so a few neighbours are worked on together.
        most = min(max(BAND // self.width, 1), MOST_ABREAST)
        together = max(count for count in range(1, most + 1) if shape.width % count == 0)
        self.abreast = tuple(range(together))

    def links(self) -> Iterator[tuple[int, int, int]]:
        """For each input of each patch: that input, its row of weights and the first unit fed."""
        for patch in range(0, len(self.corners), len(self.abreast)):
            corner, first = self.corners[patch], patch * self.width
            for row in range(self.rows):
                source = corner + self.offsets[row]
                for x in self.abreast:
                    yield source + x * self.before.shape.channels, row, first + x * self.width

    def weigh(self) -> None:
        clear(self.sums)
        for source, row, first in self.links():
            for unit in range(self.width):
                self.sums[first + unit] += self.term(source, self.wire(row, unit))

    def backward(self) -> None:
        # An input reaches the loss through every patch that holds it.
        clear(self.input_gradient)
        for source, row, first in self.links():
            total = 0.0
            for unit in range(self.width):
                total += self.weights[self.wire(row, unit)] * self.output_gradient[first + unit]
            self.input_gradient[source] += total

    def add_gradient(self, weights: Floats, biases: Floats, scale: float) -> None:
        # Every patch uses the same weights, so every patch adds to their gradients.
        for row in range(self.rows):
            offset = self.offsets[row]
            for patch in range(len(self.corners)):
                flow, first = scale * self.input[self.corners[patch] + offset], patch * self.width
                for unit in range(self.width):
                    weights[self.wire(row, unit)] += flow * self.output_gradient[first + unit]
        for first in range(0, self.size, self.width):
            for unit in range(self.width):
                biases[unit] += scale * self.output_gradient[first + unit]


class Pooling(Layer):
    """Keeps only the largest value in each square of each map."""

    def __init__(self, before: Units, shape: Shape, side: int) -> None:
        super().__init__(before, shape)
        self.corners = places(before.shape, shape.height, shape.width, apart=side)
        self.offsets = places(before.shape, side, side)
        self.unclaimed = zeros(self.size, self.precision)  # gradients that await their winner

    def links(self) -> Iterator[tuple[int, int]]:
        """For each place in each square: its first input, and the first unit that it feeds."""
        for square in range(len(self.corners)):
            corner, first = self.corners[square], square * self.shape.channels
            for place in range(len(self.offsets)):
                yield corner + self.offsets[place], first

    def forward(self) -> None:
        for unit in range(self.size):
            self.output[unit] = -inf
        for source, first in self.links():
            for unit in range(self.shape.channels):
                value, best = self.input[source + unit], self.output[first + unit]
                self.output[first + unit] = max(value, best)

    def backward(self) -> None:
        # Only the winner reached the output, so only it has a gradient. A tie goes to the first.
        for unit in range(self.size):
            self.unclaimed[unit] = self.output_gradient[unit]
        for source, first in self.links():
            for unit in range(self.shape.channels):
                value, best = self.input[source + unit], self.output[first + unit]
                gradient = self.unclaimed[first + unit] if value == best else 0.0
                self.input_gradient[source + unit] = gradient
                self.unclaimed[first + unit] -= gradient


def places(picture: Shape, down: int, across: int, apart: int = 1) -> "array[int]":
    """Where each pixel of a grid begins in a picture's array, counted from the top left one."""
    _height, width, channels = picture
    step = apart * channels
    return array("i", [(y * width + x) * step for y in range(down) for x in range(across)])
