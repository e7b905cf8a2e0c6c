"""The client's files, as the service sends them."""

import re
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from rouge_forty.api.web import BUILT, SOURCES

TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@pytest.fixture(scope="module")
def http(site):
    with httpx.Client(base_url=site, trust_env=False, timeout=60) as client:
        yield client


def test_every_file_is_served_with_its_type(http):
    assets = list((BUILT / "assets").iterdir())
    assert {file.suffix for file in assets} == set(TYPES)
    for file in assets:
        response = http.get(f"/web/assets/{file.name}")
        assert response.content == file.read_bytes()
        assert response.headers["content-type"].partition(";")[0] == TYPES[file.suffix]
        assert response.headers["x-content-type-options"] == "nosniff"


def test_the_page_may_use_nothing_but_its_own_origin(http):
    policy = http.get("/").headers["content-security-policy"]
    directives = dict(each.split(" ", 1) for each in policy.split("; "))
    assert directives.pop("require-trusted-types-for") == "'script'"
    assert directives["default-src"] == directives["frame-ancestors"] == "'none'"
    assert set(directives.values()) == {"'none'", "'self'"}


@pytest.mark.parametrize("path", ["/", "/client/index.js"])
def test_browsers_check_back_for_changes(http, path):
    first = http.get(path)
    assert "no-cache" in first.headers["cache-control"]
    assert http.get(path, headers={"If-None-Match": first.headers["etag"]}).status_code == 304
    assert http.get(path, headers={"If-None-Match": '"older"'}).content == first.content


@pytest.mark.parametrize("page", ["/", "/embed/frame.html"])
def test_all_that_a_page_names_is_kept_for_good(http, page):
    shown = http.get(page)
    addresses = re.findall(r'(?:href|src)="([^"#]+)"', shown.text)
    assert {Path(each).suffix for each in addresses} >= {".css", ".js"}
    for address in addresses:
        headers = http.get(shown.url.join(address)).headers
        assert headers["cache-control"] == "max-age=31536000, immutable"
        assert headers["content-type"].partition(";")[0] == TYPES[Path(address).suffix]


def test_whatever_is_kept_for_good_has_a_hash_in_its_name():
    names = [file.name for file in (BUILT / "assets").iterdir()]
    assert [name for name in names if not re.fullmatch(r".+-[A-Z2-7]{8}[.]\w+", name)] == []


def test_the_table_loads_in_one_round_trip_and_a_return_visit_loads_nothing(visitor, http):
    fetched = """() => performance.getEntriesByType("resource")
        .filter(({ name, transferSize }) => /[.](js|css)$/.test(name) && transferSize)
        .map(({ name }) => name.split("/").at(-1))"""
    named = re.findall(r"[\w-]+[.](?:js|css)\b", http.get("/").text)
    # A browser opens six connections to a host.
    assert len(named) <= 6
    visitor.open()
    visitor.wait_for_version(0)
    assert sorted(visitor.page.evaluate(fetched)) == sorted(named)
    visitor.page.goto("about:blank")
    visitor.open()
    visitor.wait_for_version(0)
    assert visitor.page.evaluate(fetched) == []
    visitor.visit("compete")
    assert any(name.startswith("others-") for name in visitor.page.evaluate(fetched))


def test_a_screen_that_could_not_be_loaded_says_so_and_comes_when_tried_again(visitor):
    visitor.open()
    visitor.wait_for_version(0)
    visitor.page.context.set_offline(True)
    visitor.link("Compete").click()
    expect(visitor.text("could not be loaded")).to_be_visible()
    visitor.page.context.set_offline(False)
    visitor.button("Try again").click()
    expect(visitor.page.get_by_role("heading", level=1)).to_have_text("Compete")


@pytest.mark.parametrize(
    "name",
    [
        "",
        "main.js",
        "assets/",
        "assets/main-OLDEROLD.js",
        "assets/..%2Findex.html",
        "assets/a.js%00",
    ],
)
def test_nothing_else_is_served(http, name):
    response = http.get(f"/web/{name}")
    assert (response.status_code, response.json()["code"]) == (404, "not_found")


def test_no_script_names_a_variant(api):
    ids = [variant["id"] for variant in api.every("/v1/variants")]
    named = re.compile("|".join(f"[\"'`]{each}[\"'`]" for each in ids))
    assert [
        file.name for file in SOURCES.rglob("*.js") if named.search(file.read_text("utf-8"))
    ] == []
