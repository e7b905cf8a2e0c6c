"""No write is carried out for a caller who was revoked, banned or erased while it was under way.

Every writing operation is tried, but for the operator's, whose token cannot change in a process.
"""

import asyncio
import json

import pytest

from rouge_forty import sharing
from rouge_forty.store.database import Database
from tests.support.apps import erase, moderate, new_token, no_content, wait_until_settled
from tests.support.calls import CALLS, OPERATIONS, World, prepared
from tests.support.client import OPERATOR, bearer, ok
from tests.support.databases import sql
from tests.support.sockets import connect, head, read_reply

OF_AN_APP = {"apps_contest", "apps_series", "any_app", "this_app"}
WRITES = [c for c in CALLS if OPERATIONS[c.operation][0] != "GET" and c.rule != "operator"]


def cases(calls):
    for call in calls:
        fates = ["revoked"] if call.rule in OF_AN_APP else ["revoked", "banned", "erased"]
        # A banned player may erase themselves.
        fates = [each for each in fates if (call.operation, each) != ("erase_me", "banned")]
        yield pytest.param(call, fates, id=f"{call.operation}-{call.rule}")


def doomed(world, call, fate):
    """The headers of a caller who may make the call, and a function that brings on their fate."""
    api = world.api
    if call.rule in OF_AN_APP:
        path = f"/v1/admin/apps/{world.app['id']}/key"
        return bearer(world.app), lambda: ok(api.post(path, headers=OPERATOR))
    if call.rule == "apps_entry":
        player = token = world.user
        ending, ender = f"/v1/app/players/{player['id']}/tokens", world.app
    else:
        player = ender = world.guest
        token = new_token(api, player)
        ending = f"/v1/players/me/tokens/{token['id']}"
    return bearer(token), {
        "revoked": lambda: no_content(api.delete(ending, headers=bearer(ender))),
        "banned": lambda: moderate(api, player, banned=True),
        "erased": lambda: (erase(api, player), wait_until_settled(world.database_url)),
    }[fate]


def counts(database_url):
    tables = ("games", "history", "players", "tokens", "tournaments", "entrants")
    return sql(database_url, "SELECT " + ", ".join(f"(SELECT count(*) FROM {t})" for t in tables))


def test_every_writing_operation_is_among_the_calls():
    writing = {
        name
        for name, (method, _, operation) in OPERATIONS.items()
        if method != "GET" and operation["security"] != [{"operator": []}]
    }
    assert {call.operation for call in WRITES} == writing


@pytest.mark.release
@pytest.mark.parametrize(
    ("call", "fates"), [*cases(c for c in WRITES if "requestBody" in OPERATIONS[c.operation][2])]
)
def test_between_head_and_body(api, shared_database, call, fates):
    for fate in fates:
        method, path, options = prepared(world := World(api, shared_database), call)
        (headers, bring_on), body = doomed(world, call, fate), json.dumps(options["json"]).encode()
        with connect(api.base_url) as connection:
            asking = {"Content_Length": len(body), "Expect": "100-continue"}
            connection.sendall(head(f"{method} {path}", **headers, **asking))
            assert connection.recv(100).startswith(b"HTTP/1.1 100")
            bring_on()
            connection.sendall(body)
            # A restart reads the game first, and that went with its player.
            gone = 404 if (call.operation, fate) == ("restart_game", "erased") else 401
            assert read_reply(connection)[0] == (403 if fate == "banned" else gone), fate


@pytest.mark.ci
@pytest.mark.parametrize(("call", "fates"), [*cases(WRITES)])
def test_between_admission_and_the_transaction(api, shared_database, monkeypatch, call, fates):
    write, interludes, before = Database.write, [], []

    async def overtaken(database, *arguments, **options):
        if interludes and sharing.caller.get() != sharing.SERVICE:
            await asyncio.to_thread(interludes.pop())
            before.append(counts(shared_database))
        return await write(database, *arguments, **options)

    monkeypatch.setattr(Database, "write", overtaken)
    for fate in fates:
        method, path, options = prepared(world := World(api, shared_database), call)
        headers, bring_on = doomed(world, call, fate)
        interludes.append(bring_on)
        reply = api.request(method, path, headers=headers, **options)
        assert reply.status_code == (403 if fate == "banned" else 401), fate
        assert before.pop() == counts(shared_database), fate
