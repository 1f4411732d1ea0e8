"""Experiments: what a visitor may change about a network, and how that travels in a URL."""

from collections.abc import Iterable, Mapping
from typing import Any

from engine.data.dataset import Dataset, Setting
from engine.network.activations import ACTIVATIONS
from engine.network.descent import Recipe
from engine.network.plan import Tier
from engine.words import _, percent

BUTTONS = ("run", "step", "reset", "speed")
USUAL_SETTINGS = ("rate", "width", "activation", "seed", "without", "skip", "mislabel")
OF_LAYERS = ("depth", "width", "activation")
FIRST_TIER = Tier("dense", 8)  # what a network with no hidden layer gains when given one
MOST_CLASSES_LISTED = 100


def settings_for(dataset: Dataset, options: Mapping[str, Any]) -> dict[str, Setting]:
    """Every setting that makes sense for this data, with the curator's value among its choices."""
    declared = values_of(options)

    def numbers(name: str, label: str, *choices: float) -> Setting:
        listed = [f"{value:g}" for value in sorted({*choices, float(declared[name])})]
        parse = int if isinstance(choices[-1], int) and name != "rate" else float
        return Setting(name, label, {value: value for value in listed}, parse)

    def listing(name: str, label: str, names: Iterable[str]) -> Setting:
        choices = {"": _("Nothing")} | {str(at): words for at, words in enumerate(names)}
        return Setting(name, label, choices, lambda choice: int(choice) if choice else None)

    curves = {key: kind.name for key, kind in ACTIVATIONS.items()}
    settings = [
        numbers("rate", _("Learning rate"), 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30.0),
        numbers("depth", _("Hidden layers"), 0, 1, 2, 3, 4, 6),
        numbers("width", _("Units in each"), 1, 2, 3, 4, 8, 16, 32, 64),
        Setting("activation", _("Activation"), curves, str),
        numbers("batch", _("Batch size"), 1, 4, 10, 32, 100),
        numbers("momentum", _("Momentum"), 0, 0.5, 0.9),
        numbers("l1", _("L1 penalty"), 0, 0.0001, 0.001, 0.01),
        numbers("l2", _("L2 penalty"), 0, 0.0001, 0.001, 0.01, 0.1),
        numbers("seed", _("Seed"), *range(1, 11)),
    ]
    if 1 < len(dataset.classes) <= MOST_CLASSES_LISTED:
        shares = {f"{share:g}": percent(share) for share in (0, 0.1, 0.25, 0.5, 0.9)}
        settings.append(listing("without", _("Leave out a class"), dataset.classes))
        settings.append(Setting("mislabel", _("Wrong labels"), shares))
    if dataset.styles:
        settings.append(listing("skip", _("Leave out a style"), map(_, dataset.styles)))
    return {setting.name: setting for setting in (*settings, *dataset.settings())}


def values_of(options: Mapping[str, Any]) -> dict[str, str]:
    """The choice that each setting has under these options."""
    tiers = [Tier.parse(layer) for layer in options.get("layers", ())]
    dense = [tier for tier in tiers if tier.kind == "dense"]
    first = (dense or [tier for tier in tiers if tier.width] or [FIRST_TIER])[0]
    shape = {"depth": len(dense), "width": first.width, "activation": first.activation}
    values = {"mislabel": 0, **Recipe()._asdict(), **options, **shape}
    return {name: _choice(value) for name, value in values.items()}


def changed(
    options: Mapping[str, Any], settings: Mapping[str, Setting], chosen: Mapping[str, str]
) -> dict[str, Any]:
    """The curator's options with a visitor's choices laid over them. May raise ValueError."""
    values = {}
    for name, choice in chosen.items():
        if settings[name].choices and choice not in settings[name].choices:
            raise ValueError(f"{choice} is not a choice for {name}")
        values[name] = settings[name].parse(choice)
    return {**options, **values, "layers": _layers(options.get("layers", ()), values)}


def from_query(query: str) -> dict[str, str]:
    pairs = (pair.partition("=") for pair in query.removeprefix("?").split("&"))
    return {name: choice.replace("%2C", ",") for name, _equals, choice in pairs}


def to_query(chosen: Mapping[str, str]) -> str:
    return "&".join(f"{name}={choice}" for name, choice in chosen.items())


def _layers(declared: Iterable[str], values: Mapping[str, Any]) -> list[str]:
    tiers = [Tier.parse(layer) for layer in declared]
    early = [tier for tier in tiers if tier.kind != "dense"]
    dense = [tier for tier in tiers if tier.kind == "dense"]
    if "depth" in values:
        dense = (dense + (dense[-1:] or [FIRST_TIER]) * values["depth"])[: values["depth"]]
        tiers = early + dense
    for at, tier in enumerate(tiers):
        if tier.kind == ("dense" if dense else "convolution"):
            tier = tier._replace(width=values.get("width", tier.width))
        tiers[at] = tier._replace(activation=values.get("activation", tier.activation))
    return [str(tier) for tier in tiers]


def _choice(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(str, value))
    return "" if value is None else f"{value:g}" if isinstance(value, int | float) else str(value)
