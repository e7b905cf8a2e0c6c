"""Twin servers: the same story with the same ids, and then every operation in the spec on both.

Where the stories differ only in a secret, any reply that differs gives that secret away. A new
route is tried as soon as it is in the spec.
"""

import random
import threading
from contextlib import contextmanager
from itertools import product
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from rouge_forty import ids
from rouge_forty.api.spec.document import document
from rouge_forty.features.players import link_codes
from tests.support.client import ADMIN_TOKEN, Api, bearer
from tests.support.databases import empty_database
from tests.support.servers import serve_on_thread

# In this order and after all others, because they end tokens that the others use.
_LAST = [
    *("replace_token", "end_token", "sign_out", "sign_out_app_players", "erase_app_player"),
    *("erase_me", "replace_app_key", "erase_player"),
]


class Story(NamedTuple):
    # Things with ids, by the word that comes before `{id}` in a path.
    things: dict
    # The headers of those who ask.
    callers: list
    # A value for query parameters, by name.
    values: dict
    # Bodies by operation. Others are tried with an empty one.
    bodies: dict


@contextmanager
def twin(backend):
    """A client of a new server, which draws the same ids and tokens as every other twin."""
    seeded, others = random.Random(0), set(threading.enumerate()) - {threading.current_thread()}

    def chance():
        # Other servers in this process must not take the twin's draws.
        return random.SystemRandom() if threading.current_thread() in others else seeded

    drawing = SimpleNamespace(
        token_bytes=lambda size: chance().randbytes(size),
        token_hex=lambda size: chance().randbytes(size).hex(),
        choice=lambda items: chance().choice(items),
    )
    with pytest.MonkeyPatch.context() as patch, empty_database(backend) as database_url:
        patch.setattr(ids, "secrets", drawing)
        patch.setattr(link_codes, "secrets", drawing)
        with serve_on_thread(database_url, admin_token=ADMIN_TOKEN) as url, Api(url) as api:
            yield api


def _turn(method, operation):
    name = operation["operationId"]
    return 2 + _LAST.index(name) if name in _LAST else int(method != "get")


def _operations(only_reads):
    """Reads, writes, reads again to see what those did, and last whatever ends tokens."""
    every = [
        (method, path, operation)
        for path, methods in document()["paths"].items()
        for method, operation in methods.items()
    ]
    every.sort(key=lambda each: _turn(each[0], each[2]))
    reads = [each for each in every if each[0] == "get"]
    return reads if only_reads else every[: -len(_LAST)] + reads + every[-len(_LAST) :]


def _urls(path, things):
    if "{id}" not in path:
        return [path]
    kind = path.partition("/{id}")[0].rpartition("/")[2]
    return [path.format(id=thing["id"]) for thing in things[kind]]


def _queries(operation, values):
    """The required parameters alone, and then with each other one that has a value."""
    parameters = [each for each in operation.get("parameters", ()) if each["in"] == "query"]
    required = {each["name"]: values[each["name"]] for each in parameters if each["required"]}
    optional = [each["name"] for each in parameters if not each["required"]]
    return [required, *({**required, name: values[name]} for name in optional if name in values)]


def ask(api, method, url, **options):
    """A reply as text: its status, its headers and its body, or a stream's first event."""
    # The twins' commitments differ, and so would the lengths of compressed replies.
    api.headers["Accept-Encoding"] = "identity"
    with api.stream(method, url, **options) as response:
        if response.headers.get("content-type", "").startswith("text/event-stream"):
            body = _first_event(response, is_resumed=bool(options.get("params", {}).get("cursor")))
        else:
            body = response.read().decode(errors="backslashreplace")
    headers = {k: v for k, v in response.headers.items() if k not in ("date", "x-request-id")}
    return response, f"{response.status_code} {headers} {body}"


def _first_event(response, is_resumed):
    """The feed opens with an id alone, and has data to follow only if it is read from a cursor."""
    wanted = "data:" if is_resumed else ("id:", "data:")
    lines, seen = response.iter_lines(), []
    for line in lines:
        seen.append(line)
        if not line and any(each.startswith(wanted) for each in seen):
            break
    return "\n".join(seen)


def transcript(api, story, only_reads=False):
    """Every reply to every caller, by operation and request."""
    said, asked = {}, set()
    for turn, (method, path, operation) in enumerate(_operations(only_reads)):
        name = operation["operationId"]
        bodies = story.bodies.get(name, [{}]) if "requestBody" in operation else [None]
        queries = _queries(operation, story.values)[: 1 if name in asked else None]
        asked.add(name)
        requests = product(_urls(path, story.things), queries, bodies)
        for (url, query, body), headers in product(requests, story.callers):
            response, text = ask(api, method, url, params=query, json=body, headers=headers)
            said[name, f"{turn} {url} {query} {body} {headers}"] = text
            if name == "replace_token" and response.is_success:
                headers.update(bearer(response.json()))
    return said


def differences(first, second):
    """The operations whose replies differ between two transcripts."""
    assert first.keys() == second.keys()
    assert sum(text.startswith("200") for text in first.values()) > 100
    return {key[0] for key in first if first[key] != second[key]}
