"""The JavaScript client under Node, against a real server."""

import json
import sqlite3
import subprocess
from contextlib import ExitStack, closing
from pathlib import Path

import httpx
import pytest

from rouge_forty.rules import VARIANT_IDS
from tests.support import manual
from tests.support.databases import empty_database
from tests.support.deals import three_runs_led_by_red_kings
from tests.support.servers import serve_on_thread
from tests.support.vectors import ROOT

HERE = Path(__file__).parent
PACKAGE = ROOT / "clients" / "javascript"
CASUAL = {"variant": "klondike", "seed": "7"}
SECRET = {"variant": "klondike-draw-3", "mode": "ranked"}


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.usefixtures("known_deal", "compiled_solver")
def test_games(site):
    deck, moves = three_runs_led_by_red_kings()
    warned = {"deck": deck, "moves": [*moves, "t1-c1", "t4-c2"]}
    run("node", "--test-reporter=spec", HERE / "game.mjs", site, json.dumps(warned))


@pytest.mark.ci
@pytest.mark.usefixtures("known_deal")
@pytest.mark.parametrize(
    "variants",
    [
        ["rouge-forty", "freecell"],
        pytest.param(sorted({*VARIANT_IDS} - {"rouge-forty", "freecell"}), marks=pytest.mark.ci),
    ],
    ids=["two", "the rest"],
)
def test_what_shows_at_once_is_what_the_service_then_says(site, variants):
    run("node", "--test-reporter=spec", HERE / "variants.mjs", site, *variants)


@pytest.mark.ci
@pytest.mark.usefixtures("known_deal")
@pytest.mark.parametrize("body", [CASUAL, SECRET], ids=["casual", "secret"])
@pytest.mark.parametrize("rival", [None, "tab", "device"])
def test_no_mishap_doubles_a_move_or_loses_one_unannounced(site, body, rival):
    mishaps = {"seeds": [1, 2, 3, 4], "body": body, "rival": rival}
    outcomes = json.loads(run("node", HERE / "mishaps.mjs", site, json.dumps(mishaps), input=""))
    assert all(each["kept"] for each in outcomes)
    assert any(each["lost"] for each in outcomes) == bool(rival)


@pytest.mark.ci
def test_moves_that_a_restore_takes_away_are_announced(tmp_path):
    mishaps = json.dumps({"seeds": [5], "body": CASUAL, "restoring": True})
    backup = tmp_path / "backup.db"
    with ExitStack() as stack:
        database_url = stack.enter_context(empty_database("sqlite"))
        site = stack.enter_context(serve_on_thread(database_url))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
        node = subprocess.Popen(["node", HERE / "mishaps.mjs", site, mishaps], **pipes)
        stack.enter_context(node)
        stack.callback(node.kill)

        assert node.stdout.readline() == "backup\n"
        with closing(sqlite3.connect(database_url.removeprefix("sqlite:///"))) as live:
            live.execute("VACUUM INTO ?", [str(backup)])
        print(file=node.stdin)
        assert node.stdout.readline() == "restore\n"
        print(stack.enter_context(serve_on_thread(f"sqlite:///{backup}")), file=node.stdin)
        [outcome] = json.loads(node.stdout.readline())
    assert outcome["lost"] > 0


@pytest.mark.ci
def test_the_packed_package_installs_and_runs_its_readme(site, tmp_path):
    # Packing with the types takes downloads, so .ci/check-web does that.
    run("npm", "pack", "--ignore-scripts", "--pack-destination", tmp_path, PACKAGE)
    [packed] = tmp_path.glob("*.tgz")
    run("npm", "install", "--offline", "--no-audit", "--prefix", tmp_path, packed)
    for script in manual.code_blocks(manual.read(PACKAGE / "README.md"), "js"):
        (tmp_path / "play.mjs").write_text(script.replace(manual.DEFAULT_URL, site))
        promised = [line[3:] for line in script.splitlines() if line.startswith("// ")]
        assert run("node", tmp_path / "play.mjs").splitlines() == promised


def test_the_modules_are_served_to_any_origin_and_nothing_else_is():
    with (
        empty_database("sqlite") as database_url,
        serve_on_thread(database_url, cors_origins="https://cards.example") as url,
        httpx.Client(
            base_url=url, trust_env=False, headers={"Origin": "https://a.example"}
        ) as http,
    ):
        for file in [PACKAGE / "index.js", *PACKAGE.glob("src/**/*.js")]:
            response = http.get(f"/client/{file.relative_to(PACKAGE).as_posix()}")
            assert response.content == file.read_bytes()
            assert response.headers["access-control-allow-origin"] == "*"
            assert response.headers["content-type"].startswith("text/javascript")
        for path in ("package.json", "nothing.js", "..%2F..%2Fservice/rouge_forty/web/main.js"):
            assert http.get(f"/client/{path}").json()["code"] == "not_found"


@pytest.mark.parametrize("script", ["requests.mjs", "players.mjs"])
def test_requests_and_players(site, script):
    run("node", "--test-reporter=spec", HERE / script, site)
