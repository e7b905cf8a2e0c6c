"""The weekly tournament of docs/contests.md runs, and its webhook gets what the page shows."""

import json
import re

from tests.docs.test_examples import check_example
from tests.support import manual
from tests.support.apps import new_app
from tests.support.client import ADMIN_TOKEN, Api
from tests.support.databases import empty_database
from tests.support.receiver import Receiver
from tests.support.servers import serve_on_thread


def test_the_weekly_tournament(time, tmp_path):
    recipe = manual.section(manual.DOCS / "contests.md", "A weekly tournament, run by an app")
    [promised] = map(json.loads, manual.code_blocks(recipe, "json"))
    time.set("2027-01-31T12:00:00Z")
    with (
        empty_database("sqlite") as database_url,
        serve_on_thread(database_url, admin_token=ADMIN_TOKEN) as url,
        Api(url) as api,
        Receiver() as receiver,
    ):
        app = new_app(api)
        names = f"URL={url} ADMIN_TOKEN={ADMIN_TOKEN} APP_ID={app['id']} APP_KEY={app['key']}"
        session, count = re.subn(
            r"https://[^\"]+", receiver.url, "\n".join([names, *manual.code_blocks(recipe, "sh")])
        )
        assert count == 1
        check_example(["bash", "-euc"], session, url, tmp_path)
        time.set(promised["timestamp"])
        *rounds, last = (json.loads(post.body) for post in receiver.wait_for_posts(8))

    assert [body["data"]["round"] for body in rounds] == [1, 2, 3, 4, 5, 6, 7]
    assert last == promised | {"data": last["data"] | promised["data"] | {"id": last["data"]["id"]}}
