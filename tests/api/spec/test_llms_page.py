import os
import re
import subprocess

from rouge_forty.rules import VARIANT_IDS
from tests.support import manual


def test_the_guide_names_every_variant_and_its_links_lead_somewhere(api):
    guide = api.get("/llms.txt")
    assert guide.headers["content-type"] == "text/plain; charset=utf-8"
    assert [each for each in VARIANT_IDS if f"`{each}`" not in guide.text] == []
    links = re.findall(r"\]\((.+?)\)", guide.text)
    assert [api.get(guide.url.join(link)).status_code for link in links] == [200, 200]


def test_its_commands_play(api):
    [commands] = manual.code_blocks(api.get("/llms.txt").text, "sh")
    variables = os.environ | {"URL": str(api.base_url).rstrip("/"), "no_proxy": "127.0.0.1"}
    printed = subprocess.check_output(["bash", "-euc", commands], env=variables, text=True)
    assert printed.startswith("Klondike: playing, score 0/52, version 0\n")
    assert '\nplaying\n{"version":1,"moves":["' in printed
