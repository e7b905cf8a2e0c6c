"""What FastAPI's manual offers works on the application."""

import re
from typing import Annotated

import pytest
from fastapi import APIRouter, Depends, FastAPI, HTTPException, Response
from fastapi.routing import APIRoute, iter_route_contexts
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from fastapi.testclient import TestClient
from opentelemetry.instrumentation.fastapi import FastAPIInstrumentor
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from opentelemetry.trace import SpanKind

from rouge_forty.api.games import moves
from rouge_forty.api.http.allowance import allowance
from rouge_forty.api.http.fields import Body
from rouge_forty.api.http.security import identify
from rouge_forty.api.http.service import get_database
from rouge_forty.api.spec.document import document
from rouge_forty.errors import Code, Refusal, unavailable
from rouge_forty.features.players import credentials
from rouge_forty.features.players.callers import Caller
from tests.support.client import bearer, ok, refused
from tests.support.vectors import ROOT

OPERATIONS = {
    (method.upper(), path) for path, methods in document()["paths"].items() for method in methods
}


def test_every_operation_is_one_of_the_apps_own_routes(cards):
    assert type(cards) is FastAPI
    routes = {
        (method, each.path)
        for each in iter_route_contexts(cards.routes)
        if isinstance(each.original_route, APIRoute) and each.include_in_schema
        for method in each.methods
    }
    assert routes == OPERATIONS
    assert cards.openapi() == document()


def test_a_middleware_that_denies_everything_does(cards):
    @cards.middleware("http")
    async def deny(_request, _call_next):
        return Response(status_code=401)

    with TestClient(cards) as client:
        for method, path in {*OPERATIONS, ("GET", "/docs"), ("GET", "/")}:
            assert client.request(method, path).status_code == 401, path


def test_a_game_is_played_through_a_middleware_of_the_manuals_kind(cards):
    @cards.middleware("http")
    async def stamp(request, call_next):
        response = await call_next(request)
        response.headers["X-Stamp"] = "seen"
        return response

    with TestClient(cards) as client:
        game = ok(client.post("/v1/games", content='{"seed": "42"}'), 201)
        moved = client.post(
            f"/v1/games/{game['id']}/moves",
            json={"moves": "deal undo " * 900},
            headers=bearer(game),
        )
        assert (ok(moved)["version"], moved.headers["X-Stamp"]) == (1800, "seen")
        assert client.head(f"/v1/games/{game['id']}").headers["X-Stamp"] == "seen"


@pytest.mark.ci
@pytest.mark.parametrize("padding", [0, 10_000], ids=["small", "large"])
def test_the_caller_the_allowance_and_the_database_can_be_overridden(cards, padding):
    def raising(refusal):
        async def dependency():
            raise refusal

        return dependency

    with TestClient(cards) as client:
        ann = ok(client.post("/v1/players", json={"name": "Ann"}), 201)
        headers, body = bearer("rf_unknown"), '{"mode": "ranked"}'.ljust(padding)

        def create():
            return client.post("/v1/games", content=body, headers=headers)

        refused(create(), 401, "unauthenticated")

        async def as_ann(database: Annotated[object, Depends(get_database)]):
            return Caller(*await credentials.authenticate_player(database, ann["token"]))

        cards.dependency_overrides[identify] = as_ann
        assert ok(create(), 201)["player"]["name"] == "Ann"
        cards.dependency_overrides[allowance] = raising(Refusal(Code.RATE_LIMITED, "no more"))
        refused(create(), 429, "rate_limited")
        cards.dependency_overrides = {get_database: raising(unavailable("it is away"))}
        headers = bearer(ann)
        refused(create(), 503, "unavailable")
        # Only the caller's token makes this route read the database.
        refused(client.get("/v1/variants", headers=headers), 503, "unavailable")


@pytest.mark.parametrize("body", ["{}", "{", '{"sead": 1}', "{}".ljust(10_000)], ids=len)
def test_each_dependency_runs_once(cards, body):
    calls = []

    async def stranger():
        calls.append(1)
        return Caller()

    cards.dependency_overrides[identify] = stranger
    with TestClient(cards) as client:
        client.post("/v1/games", content=body)
    assert calls == [1]


def test_spans_are_named_by_route(cards):
    spans, provider = InMemorySpanExporter(), TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(spans))
    FastAPIInstrumentor.instrument_app(cards, tracer_provider=provider)
    with TestClient(cards) as client:
        game = ok(client.post("/v1/games"), 201)
        ok(client.post(f"/v1/games/{game['id']}/resign", headers=bearer(game)))
    assert [each.name for each in spans.get_finished_spans() if each.kind is SpanKind.SERVER] == [
        "POST /v1/games",
        "POST /v1/games/{id}/resign",
    ]


class Note(Body):
    text: str = ""


@pytest.mark.ci
def test_a_route_can_be_added_from_fastapis_manual(cards):
    story, router = [], APIRouter()

    def around():
        story.append("before")
        yield
        story.append("after")

    @router.post("/clubs/{club}/seats/{seat}", dependencies=[Depends(around)])
    def sit(
        club: str,
        seat: int,
        note: Note,
        login: Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())],
    ) -> list[str]:
        if seat > 4:
            raise HTTPException(404, "no such seat")
        return [club, str(seat), note.text, login.credentials]

    cards.include_router(router)
    with TestClient(cards, headers=bearer("theirs")) as client:
        assert ok(client.post("/clubs/a/seats/2", json={"text": "hi"})) == [
            "a",
            "2",
            "hi",
            "theirs",
        ]
        assert story == ["before", "after"]
        assert ok(client.post("/clubs/a/seats/5", json={}), 404) == {"detail": "no such seat"}
        assert client.post("/clubs/a/seats/x", json={}).status_code == 422
        assert "/clubs/{club}/seats/{seat}" in ok(client.get("/openapi.json"))["paths"]


def test_a_long_reply_is_valid_whatever_the_order_of_its_fields(cards, monkeypatch):
    class WithAFieldAtTheEnd(moves.JsonResponse):
        def render(self, content):
            return super().render({**content, "added": []})

    monkeypatch.setattr(moves, "JsonResponse", WithAFieldAtTheEnd)
    with TestClient(cards) as client:
        game, body = ok(client.post("/v1/games"), 201), {"moves": ["deal", "undo"] * 17}
        played = ok(client.post(f"/v1/games/{game['id']}/moves", json=body, headers=bearer(game)))
    assert (len(played["applied"]), played["added"]) == (34, [])


def test_no_private_name_of_the_framework_is_imported():
    private = re.compile(r"^from (fastapi|starlette)(\S*\._|\S* import .*\b_)", re.MULTILINE)
    sources = {file.name: file.read_text("utf-8") for file in ROOT.glob("service/**/*.py")}
    assert private.search("from fastapi._compat import ModelField")
    assert [name for name, text in sources.items() if private.search(text)] == []
