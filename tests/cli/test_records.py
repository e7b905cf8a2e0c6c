import json
from hashlib import sha256

import pytest

from tests.support.deals import BOARD_42
from tests.support.servers import run_command
from tests.support.vectors import WIN_42


def test_a_win_saved_by_notepad(tmp_path):
    record = json.dumps({"record_version": 1, "seed": "42", "moves": WIN_42}, indent=2)
    (tmp_path / "win.json").write_text(record, encoding="utf-8-sig", newline="\r\n")
    outcome = run_command("verify", "win.json", cwd=tmp_path)
    assert outcome.returncode == 0
    assert outcome.stdout.splitlines() == [
        *("variant: rouge-forty", "status: won", "score: 104", "move_count: 141", "undo_count: 0"),
        f"commitment: {sha256(b'42').hexdigest()}",
    ]
    assert [file.name for file in tmp_path.iterdir()] == ["win.json"]


def test_the_first_illegal_move_is_named():
    outcome = run_command("verify", "-", input='{"seed": 42, "moves": "t6-a1 t9-t5 t1-t1"}')
    assert (outcome.returncode, outcome.stdout) == (
        1,
        "illegal: move 2 (index 1), t9-t5: 3H needs a black 4; t5 shows JS [wrong_rank]\n",
    )


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("-", "{", "cannot read the JSON"),
        ("-", '{"moves": ["deal"]}', "needs a seed or a deck"),
        ("-", '{"record_version": 2, "seed": "1"}', "not version 2"),
        ("missing.json", "", "cannot read missing.json"),
    ],
)
def test_what_is_no_record_gets_one_line(name, text, complaint):
    outcome = run_command("verify", name, input=text)
    [line] = outcome.stderr.splitlines()
    assert outcome.returncode == 2
    assert complaint in line


def test_a_record_is_read_as_loosely_as_an_import():
    record = {"variant": "Klondike, Draw 3", "deck": BOARD_42, "moves": "1. Draw\n2. undo"}
    lines = run_command("verify", "-", input=json.dumps(record)).stdout.splitlines()
    assert {"variant: klondike-draw-3", "move_count: 1", "undo_count: 1"} <= set(lines)
