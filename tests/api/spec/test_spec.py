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
