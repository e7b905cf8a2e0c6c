import re

import pytest

from rouge_forty.api.spec.document import document, document_text
from tests.support.client import ok
from tests.support.contract import validator
from tests.support.servers import run_command
from tests.support.vectors import ROOT

SCHEMAS = document()["components"]["schemas"]
OPERATIONS = [each for methods in document()["paths"].values() for each in methods.values()]


def test_the_committed_spec_is_current():
    committed = (ROOT / "openapi" / "openapi.json").read_text(encoding="utf-8")
    assert committed == document_text(), "stale: run make openapi"
    assert committed == run_command("openapi").stdout


def test_the_server_serves_the_spec_and_its_own_copy_of_the_docs(api):
    assert ok(api.get("/openapi.json")) == document()
    links = re.findall(r'(?:src|href)="([^"]+)"', api.get("/docs").text)
    assert len(links) == 3
    for link in links:
        assert link.startswith("/docs/")
        assert api.get(link).status_code == 200


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda each: each["operationId"])
def test_an_operation_is_described_with_true_examples(operation):
    assert operation["description"]
    assert all(parameter["description"] for parameter in operation.get("parameters", ()))
    for message in (operation.get("requestBody", {}), *operation["responses"].values()):
        if content := message.get("content", {}).get("application/json"):
            reference = content["schema"]["$ref"]
            [example] = SCHEMAS[reference.rpartition("/")[2]]["examples"]
            validator(reference).validate(example)


def test_every_field_of_a_reply_is_required_and_growing_ones_are_plain_strings():
    replies = {
        name: s
        for name, s in SCHEMAS.items()
        if "properties" in s and "additionalProperties" not in s
    }
    assert {"Game", "Problem"} <= set(replies)
    for name, schema in replies.items():
        assert set(schema["required"]) == set(schema["properties"]), name
        for field in {"variant", "kind", "mode", "code", "reason"} & set(schema["properties"]):
            assert "enum" not in str(schema["properties"][field]), name


def test_no_field_is_a_union_for_which_generators_would_make_a_class():
    for name, schema in SCHEMAS.items():
        for field, shape in schema.get("properties", {}).items():
            choices = shape.get("anyOf", shape.get("oneOf", [shape]))
            assert len([each for each in choices if each != {"type": "null"}]) == 1, (name, field)


def test_no_two_shapes_share_a_name():
    assert [name for name in SCHEMAS if not name.isalnum()] == []


def test_no_webhook_shares_a_tag_with_routes_whose_module_it_would_replace():
    route_tags = {tag for operation in OPERATIONS for tag in operation["tags"]}
    for webhook in document()["webhooks"].values():
        assert route_tags.isdisjoint(webhook["post"]["tags"])


def test_a_link_leads_to_every_operation_that_takes_an_id():
    linked = {
        link["operationId"]
        for operation in OPERATIONS
        for response in operation["responses"].values()
        for link in response.get("links", {}).values()
    }
    assert linked == {
        operation["operationId"]
        for operation in OPERATIONS
        if any(
            each["in"] == "path" and each["name"] == "id"
            for each in operation.get("parameters", ())
        )
    }
