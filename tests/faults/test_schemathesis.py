"""Generated requests, alone and along the spec's links: no 5xx, and no reply off the spec."""

import json
import os
import subprocess
import sys
from functools import partial
from urllib.parse import urlsplit

import pytest

from rouge_forty.api.spec.document import document, document_text
from rouge_forty.background.streams import Watcher
from rouge_forty.background.webhook_client import WebhookClient
from rouge_forty.background.webhooks import WebhookSender
from tests.support.client import ADMIN_TOKEN, OPERATOR, Api, ok
from tests.support.contract import operation_at
from tests.support.servers import serve_on_thread

pytestmark = pytest.mark.release

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)
# Raise these for a longer hunt.
EXAMPLES = int(os.environ.get("ROUGE_FORTY_TEST_EXAMPLES", "10"))
SEED = os.environ.get("ROUGE_FORTY_TEST_SEED", "1")
# Each of these can end the token that a run uses, so each has a run and a player of its own.
ENDING_THE_TOKEN = ("replace_token", "end_token", "erase_me")


@pytest.fixture
def url(database_url, compiled_solver, monkeypatch):
    async def nothing(_):
        pass

    async def close(watcher):
        watcher.close()

    # Webhooks get made-up URLs, and nothing may be sent to those.
    monkeypatch.setattr(WebhookSender, "poll", nothing)
    monkeypatch.delattr(WebhookClient, "post")
    # Streams end after their first event, or the run never would.
    monkeypatch.setattr(Watcher, "poll", close)
    with serve_on_thread(database_url, admin_token=ADMIN_TOKEN) as address:
        yield address


def spec_with_typed_events():
    """Return the spec with streams typed in OpenAPI 3.2's words, which Schemathesis knows."""
    spec = json.loads(document_text())
    for methods in spec["paths"].values():
        content = methods.get("get", {}).get("responses", {}).get("200", {}).get("content", {})
        if events := content.get("text/event-stream"):
            data = {"contentMediaType": "application/json", "contentSchema": events["x-event-data"]}
            position = {"required": ["event"], "properties": {"event": {"const": "position"}}}
            item = {
                "required": ["id", "data"],
                "if": position,
                "then": {"properties": {"data": {"const": ""}}},
                "else": {"properties": {"data": data}},
            }
            content["text/event-stream"] = {"itemSchema": item}
    return spec


def with_likely_bodies(spec):
    """Narrow some bodies to valid ones, since a story needs games that go on."""
    bodies = {
        "NewGame": [{"seed": "42"}, {"variant": "klondike", "winnable": True}, {"mode": "ranked"}],
        "NewChallenge": [{}, {"entrants": [], "winnable": True}],
        "NewTournament": [{"rounds": 2}, {"rounds": 3, "round_seconds": 60, "entrants": []}],
        "SignIn": [{"external_id": "1"}, {"external_id": "2", "name": "Zoë", "expires_in": 60}],
        "Submission": [{"moves": ["deal"]}, {"moves": "t8-t5 deal undo", "version": 0}],
        "AtVersion": [{}, {"version": 0}, {"version": 1}],
    }
    spec["components"]["schemas"] |= {name: {"enum": each} for name, each in bodies.items()}
    return spec


def explore(url, folder, spec, token, *selection):
    """Run Schemathesis, and return the operation and the status of each request that it made."""
    (folder / "spec.json").write_text(json.dumps(spec))
    # Only the links that the spec declares.
    (folder / "schemathesis.toml").write_text("phases.stateful.inference.algorithms = []")
    done = subprocess.run(
        [
            *(
                sys.executable,
                "-m",
                "schemathesis.cli",
                "run",
                "spec.json",
                "--url",
                url,
                *selection,
            ),
            *("--header", f"Authorization: Bearer {token}", "--checks", CHECKS),
            *("--seed", SEED, "--generation-database", "none"),
            *("--suppress-health-check", "all", "--no-shrink", "--request-timeout", "60"),
            *("--report", "har", "--report-har-path", "requests.har"),
        ],
        cwd=folder,
        env=os.environ | {"no_proxy": "127.0.0.1"},
        capture_output=True,
        encoding="utf-8",
        timeout=3600,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return [
        (operation["operationId"], entry["response"]["status"])
        for entry in json.loads((folder / "requests.har").read_text())["log"]["entries"]
        if (
            operation := operation_at(
                entry["request"]["method"], urlsplit(entry["request"]["url"]).path
            )
        )
    ]


def test_the_whole_spec(url, tmp_path):
    with Api(url) as api:
        token, *spare_tokens = (api.new_player()["token"] for _ in ("all", *ENDING_THE_TOKEN))
        app_key = ok(api.post("/v1/admin/apps", json={"name": "A"}, headers=OPERATOR), 201)["key"]
    alone = ("--phases", "examples,coverage,fuzzing", "--max-examples", str(EXAMPLES))
    linked = ("--phases", "stateful", "--mode", "positive", "--max-examples")
    keeping_the_token = ("--exclude-operation-id-regex", f"^({'|'.join(ENDING_THE_TOKEN)})$")
    run = partial(explore, url, tmp_path)
    spec, likely = spec_with_typed_events(), with_likely_bodies(spec_with_typed_events())

    # One concept at a time, or there would be too many links for a story to get far.
    along_links = []
    for paths, caller, stories in (
        ("games", token, 15),
        ("challenges|daily|leaderboards/challenges", token, 4),
        ("tournaments|leaderboards/tournaments", token, 4),
        ("app/", app_key, 2),
    ):
        concept = ("--include-path-regex", f"^/v1/({paths})")
        along_links += run(likely, caller, *concept, *linked, str(stories * EXAMPLES))
    made = run(spec, token, *alone, *keeping_the_token)
    for operation, spare in zip(ENDING_THE_TOKEN, spare_tokens, strict=True):
        made += run(spec, spare, *alone, "--include-operation-id", operation)
    made += run(spec, app_key, "--include-tag", "Apps", *alone)
    made += run(spec, ADMIN_TOKEN, "--include-tag", "Operator", *alone[2:])

    everything = {
        each["operationId"] for path in document()["paths"].values() for each in path.values()
    }
    assert {name for name, _ in made} == everything
    # These succeed only with an id that an earlier reply gave.
    succeeded = {name for name, status in along_links if status == 200}
    assert succeeded >= {"submit_moves", "resign", "get_record", "get_challenge_board"}
    assert succeeded >= {"get_tournament_board", "update_app_player"}
