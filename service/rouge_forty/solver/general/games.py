"""A described game as the search plays it: its tables, and the styles that suit it."""

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from rouge_forty.rules.description import Description
from rouge_forty.solver.compiled.jit import Array
from rouge_forty.solver.general.style import LIES, SETTINGS, STYLE
from rouge_forty.solver.general.tables import tabulate

STYLES_FILE = Path(__file__).with_name("styles.json")


class Trials(NamedTuple):
    """How a hint tries its candidates."""

    # The room of each search in a trial, and how many more deals a trial makes.
    room: int
    deals: int
    # In how many worlds the candidates are first tried. The better half get twice as many more.
    worlds: int


class Game(NamedTuple):
    tables: Array
    # The styles for knowing every card, and for not.
    solving: Array
    playing: Array
    trials: Trials


@cache
def game_of(description: Description) -> Game:
    styles = styles_of(description)
    solving, playing = style_from(styles["solving"]), style_from(styles["playing"])
    return Game(tabulate(description), solving, playing, Trials(**styles["trials"]))


def styles_of(description: Description) -> dict[str, Any]:
    """Return the styles of a game's layout, and over them any that were tuned for the game."""
    known = json.loads(STYLES_FILE.read_bytes())
    return {**known[layout_of(description)], **known.get(description.id, {})}


def layout_of(description: Description) -> str:
    """Name what most decides how a game is played. Games alike in that share their styles."""
    if description.deal:
        return f"deals to the {description.deal.to}"
    return "cells" if any(group.kind == "cell" for group in description.groups) else "tableau alone"


def style_from(fields: dict[str, Any]) -> Array:
    return np.array([([fields[lie] for lie in LIES], *(fields[name] for name in SETTINGS))], STYLE)
