import random

import pytest

from engine import Network, Stored
from engine.arrays import Shape
from engine.network.activations import ACTIVATIONS

CURVES = list(ACTIVATIONS)


@pytest.fixture(params=range(24))
def rng(request):
    return random.Random(request.param)


@pytest.fixture
def network(rng):
    """A small network of odd sizes and any kind of layer, with biases that are not 0."""
    shape, hidden = Shape(1, 1, rng.randint(1, 19)), []
    if rng.random() < 0.4:
        shape = Shape(rng.randint(5, 7), rng.randint(5, 7), rng.randint(1, 3))
        filters = f"{rng.randint(1, 7)} filters 2x2 {rng.choice(CURVES)}"
        hidden = rng.choice([[filters, "pool 2x2"], ["pool 2x2", filters], [filters, filters]])
    widths = rng.choices([1, 2, 3, 5, 7, 10, 13, 33, 67], k=rng.randint(0, 3))
    hidden += [f"{width} {rng.choice(CURVES)}" for width in widths]
    head, outputs = rng.choice([("softmax", rng.randint(2, 11)), ("sigmoid", 2), ("linear", 1)])
    network = Network(shape, hidden, outputs, head, seed=rng.randrange(1000))
    for layer in network.weighted:
        for unit in range(layer.width):
            layer.biases[unit] = rng.uniform(-0.5, 0.5)
    return network


@pytest.fixture
def examples(rng, network):
    """Examples for that network, with a third of their inputs blank."""
    rows = [[rng.choice([0, 1, 1]) * rng.uniform(-1, 1) for _ in network.input] for _ in range(5)]
    if network.head.name == "linear":
        return Stored.of_quantities(rows, [rng.uniform(-1, 1) for _ in rows])
    return Stored.of_classes(rows, [rng.randrange(len(network.output)) for _ in rows])
