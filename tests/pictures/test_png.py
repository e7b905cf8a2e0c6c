import struct
from xml.etree import ElementTree

import pytest

from rouge_forty.features.games.painter import draw_png
from rouge_forty.pictures import board_svg, drawable_name
from tests.support.boards import board
from tests.support.pictures import LONG_PILE, board_of


def draw(position, **changes):
    return draw_png(board_svg(board_of(position, **changes)))


def test_it_is_as_large_as_the_svg():
    svg = board_svg(board_of(board(t1=LONG_PILE)))
    png, root = draw_png(svg), ElementTree.fromstring(svg)
    assert png.startswith(b"\x89PNG")
    assert struct.unpack(">II", png[16:24]) == (int(root.get("width")), int(root.get("height")))


def test_text_is_drawn_alike_with_no_system_font(monkeypatch, tmp_path):
    five = draw(board("klondike", t1="5H"))
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))
    # These two differ only in their ranks, which are text.
    assert draw(board("klondike", t1="5H")) == five != draw(board("klondike", t1="6H"))


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        *((name, name) for name in ("Zoë O'Neil", "Иван", "Ωμέγα", "Nguyễn", "<b>&")),
        ("Ann 👨‍👩‍👧", "Ann"),
        ("\uff21\uff4e\uff4e", "Ann"),
        *((name, None) for name in ("山田", "Ann 山田", "🎲", None)),
    ],
)
def test_a_name_is_never_drawn_as_empty_boxes(name, drawn):
    assert drawable_name(name) == drawn
