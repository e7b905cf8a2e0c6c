"""The picture in the rules is the renderer's own. Run this module to draw it again."""

from rouge_forty.pictures import board_svg
from rouge_forty.rules import deal
from tests.support import manual
from tests.support.histories import replay
from tests.support.pictures import board_of
from tests.support.vectors import WIN_42

PICTURE = manual.DOCS / "board.svg"
# Late enough to show a finished run on Foundation C, and early enough to show face-down cards.
MOVES = 70


def draw():
    position = replay(deal(seed="42"), WIN_42[:MOVES])[-1].position
    return board_svg(board_of(position, move_count=MOVES, version=MOVES))


def test_the_picture_is_current():
    assert manual.read(PICTURE) == draw(), "run python -m tests.docs.test_picture"


if __name__ == "__main__":
    PICTURE.write_text(draw(), encoding="utf-8")
