"""Every kind of data, by name. A module is imported only when an exhibit needs it."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from engine.data.dataset import Dataset

PLANE_SETS = ("clusters", "xor", "circles", "moons", "spirals", "chequers", "slope", "hills")

BUILT_IN = {
    "digits": "engine.handwriting.digits.Digits",
    "strokes": "engine.data.cards.Cards",
    **dict.fromkeys(PLANE_SETS, "engine.data.plane.PlaneSet"),
}
# The builder packs a curator's own files into these.
PACKED = {
    "table": "engine.data.table.Table",
    "photographs": "engine.data.album.Album",
    "drawings": "engine.handwriting.sketches.Sketches",
}


def open_dataset(network: Mapping[str, Any], files: Mapping[str, bytes]) -> Dataset:
    """The data set that a declared network names."""
    module, _, name = (BUILT_IN | PACKED)[network["data"]].rpartition(".")
    dataset: Dataset = getattr(import_module(module), name)(network, files)
    return dataset
