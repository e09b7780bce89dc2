"""What self-play takes from a training config."""

import os
import pathlib

from ._core import InputError
from ._records import Path

SHIPPED = pathlib.Path(__file__).parent / "configs"

# These schedule a run, or name its files, so a single call of self-play has no use for them.
RUN_KEYS = {"first_simulations", "games_per_thread", "moves_per_round", "openings", "also_in_play"}


def _find(config: Path) -> pathlib.Path:
    path = pathlib.Path(config)
    if path.is_file():
        return path
    shipped = {file.stem: file for file in SHIPPED.glob("*.yaml")}
    if (name := os.fspath(config).removesuffix(".yaml")) in shipped:
        return shipped[name]
    raise InputError(f"{path} is neither a file nor a shipped config ({', '.join(sorted(shipped))})")


def _dotted_keys(path: pathlib.Path) -> dict[str, object]:
    import yaml  # only here, since most programs name no config

    try:
        content = yaml.load(path.read_bytes(), yaml.BaseLoader) or {}  # text, which the core parses
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not YAML: {error}") from None
    if not isinstance(content, dict):
        raise InputError(f"{path} must hold keys and values")
    keys: dict[str, object] = {}
    for name, value in content.items():
        nested = isinstance(value, dict)
        keys |= {f"{name}.{key}": each for key, each in value.items()} if nested else {name: value}
    return keys


def selfplay_options(config: Path) -> dict[str, object]:
    """The `search` and `selfplay` sections and the value's scale, as keywords of `SelfPlay`."""
    options: dict[str, object] = {}
    for dotted, value in _dotted_keys(_find(config)).items():
        section, _, key = dotted.partition(".")
        is_scale = dotted in ("model.margin_weight", "model.value_curve")
        if not is_scale and (section not in ("search", "selfplay") or not key or key in RUN_KEYS):
            continue
        if not isinstance(value, str):
            raise InputError(f"{config}: {dotted} must be one value")
        options["search" if dotted == "search.type" else key] = value
    return options
