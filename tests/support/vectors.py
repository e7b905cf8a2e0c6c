import json
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def _load(name):
    return json.loads((ROOT / "tests" / "vectors" / f"{name}.json").read_text(encoding="utf-8"))


SHUFFLES = _load("shuffles")
POSITIONS = _load("positions")
GAMES = _load("games")
NEW_VARIANTS = tuple(dict.fromkeys(each["variant"] for each in GAMES))
WINS = _load("wins")
WIN_42 = next(each["moves"].split() for each in WINS if each["seed"] == "42")


def label(vector):
    return f"{vector['variant']}:{vector['seed']}:{len(vector.get('after', '').split())}"
