"""The guides to players and apps run as written, and their sample replies have the real shape."""

import json

import pytest

from tests.docs.test_examples import check_example
from tests.support import manual
from tests.support.client import ADMIN_TOKEN
from tests.support.databases import empty_database
from tests.support.receiver import Receiver
from tests.support.servers import serve_on_thread


@pytest.mark.parametrize(
    ("page", "replies"),
    [("sites.md", ["app.json", "user.json"]), ("players.md", ["kiosk.json", "code.json"])],
)
def test_a_guide(page, replies, tmp_path, monkeypatch):
    text = manual.read(manual.DOCS / page)
    with (
        Receiver() as receiver,
        empty_database("sqlite") as database_url,
        serve_on_thread(database_url, admin_token=ADMIN_TOKEN) as url,
    ):
        monkeypatch.setenv("ROUGE_FORTY_ADMIN_TOKEN", ADMIN_TOKEN)
        monkeypatch.setenv("RECEIVER", receiver.url)
        check_example(["bash", "-euc"], "\n".join(manual.code_blocks(text, "sh")), url, tmp_path)
    for sample, file in zip(manual.code_blocks(text, "json"), replies, strict=True):
        assert list(json.loads(sample)) == list(json.loads((tmp_path / file).read_bytes()))
