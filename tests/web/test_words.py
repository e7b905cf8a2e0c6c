"""The catalogs of the table's phrases."""

import json
import re
import shutil
import subprocess

import pytest

from rouge_forty.api.web import SOURCES
from rouge_forty.rules import VARIANT_IDS


def read_catalog(language):
    if not shutil.which("node"):
        pytest.skip("install Node.js to read the catalogs")
    source = (SOURCES / f"words/{language}.js").read_text("utf-8")
    script = source.replace("export default", "const all =") + "console.log(JSON.stringify(all))"
    return json.loads(subprocess.check_output(["node"], input=script, encoding="utf-8"))


def blanks(phrase):
    text = phrase if isinstance(phrase, str) else phrase["other"]
    return {name.lower() for name in re.findall(r"\{(\w+)\}", text)}


@pytest.fixture(scope="module")
def english():
    return read_catalog("en")


@pytest.mark.parametrize("language", ["es", "fr"])
def test_a_translation_has_every_key_with_the_same_blanks(english, language):
    translated = {key: blanks(phrase) for key, phrase in read_catalog(language).items()}
    assert translated == {key: blanks(phrase) for key, phrase in english.items()}


def test_every_variant_has_a_name(english):
    assert {f"variant.{each}.name" for each in VARIANT_IDS} <= set(english)
