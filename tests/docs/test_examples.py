"""Every example in the manual runs here, or names the test that runs it."""

import json
import os
import shutil
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest

from rouge_forty import clock
from tests.docs.matching import fits_json, fits_text
from tests.support import manual
from tests.support.client import ADMIN_TOKEN
from tests.support.receiver import Receiver
from tests.support.servers import environment, serve_on_thread
from tests.support.vectors import ROOT

START = datetime.fromisoformat("2027-01-31T12:00:00Z")


def examples(page, language):
    blocks = manual.blocks(manual.read(page))
    return [each.code for each in blocks if each.language == language and not each.tested_in]


def check_example(command, code, url, folder, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        [*command, code.replace(manual.DEFAULT_URL, url)],
        cwd=folder,
        env=environment(admin_token=ADMIN_TOKEN)
        | {"PATH": path, "no_proxy": "127.0.0.1", **variables},
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    promised = manual.promised_output(code)
    assert promised, "the example shows no output to compare"
    if not fits_text(promised, done.stdout.splitlines()):
        assert done.stdout.splitlines() == promised


@pytest.fixture
def url(tmp_path, monkeypatch):
    """A server as a reader starts it in `tmp_path`, with its clock running on from `START`."""
    now, offset = clock.now, clock.from_datetime(START) - clock.now()
    monkeypatch.setattr(clock, "now", lambda: now() + offset)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    database_url = f"sqlite:///{tmp_path}/rouge-forty.db"
    with serve_on_thread(database_url, admin_token=ADMIN_TOKEN, rate_limit="600/minute") as url:
        yield url


@pytest.mark.ci
@pytest.mark.parametrize(
    "page", [page for page in manual.PAGES if examples(page, "sh")], ids=lambda page: page.name
)
def test_a_pages_shell_session(page, url, tmp_path):
    if missing := [tool for tool in ("bash", "curl", "jq") if not shutil.which(tool)]:
        pytest.skip(f"install {' and '.join(missing)} to run the manual's sessions")
    with Receiver() as receiver:
        session = "\n".join(examples(page, "sh"))
        check_example(["bash", "-euc"], session, url, tmp_path, RECEIVER=receiver.url)
    for sample in manual.blocks(manual.read(page)):
        if not sample.saved_as:
            continue
        real = (tmp_path / sample.saved_as).read_text(encoding="utf-8-sig")
        if sample.language == "json":
            assert fits_json(json.loads(sample.code), json.loads(real)), real
        else:
            assert fits_text(sample.code.splitlines(), real.splitlines()), real


@pytest.mark.ci
@pytest.mark.parametrize(
    "code",
    [
        pytest.param(code, id=f"{page.name}:{number}")
        for page in manual.PAGES
        for number, code in enumerate(examples(page, "python"), start=1)
    ],
)
def test_a_python_example(code, url, tmp_path):
    check_example([sys.executable, "-c"], code, url, tmp_path)


@pytest.mark.parametrize("page", manual.PAGES, ids=lambda page: page.name)
def test_no_example_goes_unchecked(page):
    text = manual.read(page)
    assert "```" not in manual.prose(text), "a fence is indented or malformed"
    for block in manual.blocks(text):
        if block.tested_in:
            assert page.name in manual.read(ROOT / block.tested_in), block.tested_in
        elif block.saved_as:
            assert any(block.saved_as in code for code in examples(page, "sh")), block.saved_as
        else:
            assert block.language in ("sh", "python"), f"nothing checks:\n{block.code}"
