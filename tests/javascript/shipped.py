"""Writes the descriptions that the JavaScript package ships: python -m tests.javascript.shipped."""

import json

from rouge_forty.rules.catalog import VARIANTS
from tests.support.vectors import ROOT

PATH = ROOT / "clients" / "javascript" / "src" / "rules" / "shipped.js"
# These say how to draw and explain a game, which the package does not do.
_UNUSED = {"statements", "row", "column", "automatic"}


def _trimmed(fields):
    return {name: value for name, value in fields.items() if value and name not in _UNUSED}


def module_text():
    descriptions = [
        json.loads(json.dumps(variant.as_json()), object_hook=_trimmed)
        for variant in VARIANTS.values()
    ]
    lines = "".join(f"  {json.dumps(each, separators=(',', ':'))},\n" for each in descriptions)
    return (
        "// Generated from rules/descriptions by `python -m tests.javascript.shipped`.\n\n"
        '/** @type {import("./description.js").Description[]} */\n'
        f"export const SHIPPED = [\n{lines}];\n"
    )


if __name__ == "__main__":
    PATH.write_text(module_text())
