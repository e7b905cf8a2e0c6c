"""The client's files, as the service sends them."""

import re
import shutil
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

import rouge_forty
from rouge_forty.api import web_release
from rouge_forty.api.web_scripts import FIRST, LATER

FOLDER = Path(rouge_forty.__file__).parent / "web"
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@pytest.fixture(scope="module")
def http(site):
    with httpx.Client(base_url=site, trust_env=False, timeout=60) as client:
        yield client


def test_every_file_is_served_with_its_type(http):
    assets = [file for file in FOLDER.rglob("*.*") if file.name != "index.html"]
    assert {file.suffix for file in assets} == set(TYPES)
    for file in assets:
        response = http.get(f"/web/{file.relative_to(FOLDER).as_posix()}")
        assert response.content == file.read_bytes()
        assert response.headers["content-type"].partition(";")[0] == TYPES[file.suffix]
        assert response.headers["x-content-type-options"] == "nosniff"


def test_the_page_may_use_nothing_but_its_own_origin(http):
    policy = http.get("/").headers["content-security-policy"]
    directives = dict(each.split(" ", 1) for each in policy.split("; "))
    assert directives.pop("require-trusted-types-for") == "'script'"
    assert directives["default-src"] == directives["frame-ancestors"] == "'none'"
    assert set(directives.values()) == {"'none'", "'self'"}


@pytest.mark.parametrize("path", ["/", "/web/main.js"])
def test_browsers_check_back_for_changes(http, path):
    first = http.get(path)
    assert "no-cache" in first.headers["cache-control"]
    assert http.get(path, headers={"If-None-Match": first.headers["etag"]}).status_code == 304
    assert http.get(path, headers={"If-None-Match": '"older"'}).content == first.content


def test_all_that_the_page_names_is_kept_for_good(http):
    addresses = set(re.findall(r'(?:href|src)="(web/[^"]+)"', http.get("/").text))
    assert {Path(each).suffix for each in addresses} == set(TYPES)
    for address in addresses:
        headers = http.get(f"/{address}").headers
        assert headers["cache-control"] == "max-age=31536000, immutable"
        assert headers["content-type"].partition(";")[0] == TYPES[Path(address).suffix]


@pytest.mark.parametrize("changed", ["screens/daily.js", "styles/cards.css", "images/back.svg"])
def test_any_change_gives_the_files_a_new_name(tmp_path, monkeypatch, changed):
    monkeypatch.setattr(web_release, "FOLDER", shutil.copytree(FOLDER, tmp_path / "web"))
    make_anew = web_release.release.__wrapped__
    before = make_anew().name
    with (tmp_path / "web" / changed).open("a") as file:
        file.write("\n")
    assert make_anew().name != before


def test_the_table_takes_one_script_and_a_return_visit_takes_none(visitor):
    fetched = """() => performance.getEntriesByType("resource")
        .filter(({ name, transferSize }) => /[.](js|css)$/.test(name) && transferSize)
        .map(({ name }) => name.split("/").at(-1))"""
    visitor.open()
    visitor.wait_for_version(0)
    assert sorted(visitor.page.evaluate(fetched)) == ["all.css", FIRST]
    visitor.page.goto("about:blank")
    visitor.open()
    visitor.wait_for_version(0)
    visitor.visit("compete")
    assert visitor.page.evaluate(fetched) == [LATER]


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
    "name", ["", "api", f"releases/older/{FIRST}", "nothing.js", "..%2Fapp.py", "main.js%00"]
)
def test_nothing_else_is_served(http, name):
    response = http.get(f"/web/{name}")
    assert (response.status_code, response.json()["code"]) == (404, "not_found")


def test_no_script_names_a_variant(api):
    ids = [variant["id"] for variant in api.every("/v1/variants")]
    named = re.compile("|".join(f"[\"'`]{each}[\"'`]" for each in ids))
    assert [
        file.name for file in FOLDER.rglob("*.js") if named.search(file.read_text("utf-8"))
    ] == []
