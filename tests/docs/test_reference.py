"""The manual's tables list exactly what the code has."""

import re
import runpy

import httpx
from typer.main import get_command

from rouge_forty import cli, pacing, server
from rouge_forty.api.http import json_body
from rouge_forty.api.http.problems import MEANINGS
from rouge_forty.background import streams
from rouge_forty.clock import SECOND
from rouge_forty.errors import Code
from rouge_forty.features.coaching import solver_pool
from rouge_forty.features.leaderboards import exports
from rouge_forty.features.webhooks import delivery
from rouge_forty.rules import VARIANT_IDS, deal
from rouge_forty.rules.errors import Reason
from rouge_forty.rules.history import MAX_ENTRIES
from rouge_forty.server import buffers, protocol
from rouge_forty.settings import PREFIX, Settings
from rouge_forty.store import database
from rouge_forty.store.engine import postgres, writer
from tests.support import manual
from tests.support.client import ADMIN_TOKEN, OPERATOR
from tests.support.databases import empty_database
from tests.support.servers import serve_on_thread

ERRORS = manual.DOCS / "errors.md"
OPERATING = manual.DOCS / "operating.md"
UNITS = {"KiB": 2**10, "MiB": 2**20}


def test_every_setting_with_its_default(monkeypatch):
    documented = manual.table(manual.section(OPERATING, "Settings"))
    assert set(documented) == {PREFIX + name.upper() for name in Settings.model_fields}
    for variable, (default, _) in documented.items():
        monkeypatch.setenv(variable, default.strip("`") if default.startswith("`") else "")
    assert dict(Settings()) == {name: each.default for name, each in Settings.model_fields.items()}


def test_the_limits_are_the_codes():
    rows = re.findall(
        r"^\| (.+?) \| ([\d,]+) ?(\w*) \|", manual.section(OPERATING, "Limits"), re.MULTILINE
    )
    # The tests' own copy of this module waits longer.
    compiling = runpy.run_path(solver_pool.__file__)["COMPILING_SECONDS"]
    assert {what: int(n.replace(",", "")) * UNITS.get(unit, 1) for what, n, unit in rows} == {
        "A request's line and headers": protocol.MAX_HEAD_BYTES,
        "A request's body": json_body.MAX_BYTES,
        "Nesting in a body": json_body.MAX_DEPTH,
        "A game's history": MAX_ENTRIES,
        "A request that stops arriving": protocol.REQUEST_STALL_SECONDS,
        "A reply or stream that is not read": protocol.REPLY_STALL_SECONDS,
        "Requests pipelined on a connection": protocol.MAX_PIPELINED,
        "Connections, besides streams": buffers.MAX_CONNECTIONS,
        "Memory for unanswered requests": buffers.MAX_INCOMING_BYTES,
        "Memory for unread replies": buffers.MAX_OUTGOING_BYTES,
        "Memory for unread stream events": streams.MAX_UNREAD_BYTES,
        "Queued database reads": database.MAX_WAITING_READS,
        "Queued database writes": writer.MAX_QUEUED,
        "Waiting for the database": database.DEADLINE_SECONDS,
        "A Postgres statement": postgres.ANSWER_SECONDS,
        "Waiting behind other large bodies or long batches": pacing.WAIT_SECONDS,
        "Waiting for a free search": solver_pool.WAITING_SECONDS,
        "Waiting for the solver to compile": compiling,
        "CSV downloads under way": exports.MAX_SENDING,
        "A worker that does not answer its supervisor": server._WORKER_SILENCE_SECONDS,
        "A webhook whose worker was killed": delivery.LEASE // SECOND,
    }


def test_a_streams_keep_alive():
    documented = manual.section(manual.DOCS / "clients.md", "Streams")
    assert f"every {streams.KEEP_ALIVE_SECONDS:.0f} seconds" in documented


def test_every_metric():
    with (
        empty_database("sqlite") as database_url,
        serve_on_thread(database_url, admin_token=ADMIN_TOKEN) as url,
    ):
        text = httpx.get(f"{url}/metrics", headers=OPERATOR, trust_env=False).text
    served = set(re.findall(r"^# TYPE (rouge_forty_\w+)(?<!_created) ", text, re.MULTILINE))
    assert set(manual.table(manual.section(OPERATING, "Monitoring"))) == served


def test_every_command():
    documented = manual.section(OPERATING, "Commands")
    for name in get_command(cli.app).commands:
        assert f"`rouge-forty {name}" in documented or f"`{name}`" in documented


def test_every_error_code_with_its_status():
    documented = manual.table(manual.section(ERRORS, "Codes"))
    statuses = {code: int(status) for code, (status, *_) in documented.items()}
    assert statuses == {code.value: MEANINGS[code].status for code in Code}


def test_every_reason():
    assert set(manual.table(manual.section(ERRORS, "Reasons"))) >= {each.value for each in Reason}


def test_every_variant_with_its_cards_and_stock():
    introduction = manual.read(manual.DOCS / "rules.md").partition("\n## ")[0]
    documented = manual.table(introduction)
    assert tuple(documented) == VARIANT_IDS
    for variant, (cards, *_, stock) in documented.items():
        piles = deal(variant, seed="42").view()
        assert int(cards) == sum(pile.face_down + len(pile.cards) for pile in piles.values())
        assert int(stock) == (piles["stock"].face_down if "stock" in piles else 0)
