"""What a page says when the service will store no more."""

from playwright.sync_api import expect

from tests.support.databases import empty_database
from tests.support.servers import serve_on_thread


def test_a_spent_storage_limit_is_not_called_a_short_pause(new_visitor):
    limits = {"rate_limit": "1000/minute", "storage_limit": "2/day"}
    with empty_database("sqlite") as database, serve_on_thread(database, **limits) as url:
        visitor = new_visitor(url)
        visitor.visit("player")
        visitor.button("Make a recovery link").click()
        expect(visitor.toast).to_contain_text("Try again in about 24 hours.")
        expect(visitor.connection).to_be_empty()
