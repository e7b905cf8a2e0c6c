"""The table and the pages fit the screen."""

from playwright.sync_api import expect

from rouge_forty.rules.cards import DECK
from tests.support.deals import three_runs_led_by_red_kings
from tests.web.visitor import OVERFLOWING, PHONE

SCREENS = {
    "phone": {"width": 360, "height": 640},
    "laptop": {"width": 1280, "height": 650},
    "phone sideways": {"width": 740, "height": 360},
}

# For each card of a pile: how tall its rank is, and whether its rank and suit can be seen whole.
READ_CARDS = """(cards) => cards.map((card) => {
    card.scrollIntoView({ block: "center" });
    const drawings = [...card.querySelectorAll("svg > g")];
    const drawing = drawings.find((each) => each.getBoundingClientRect().width);
    const [rank, suit] = [...drawing.children].map((part) => part.getBoundingClientRect());
    const seen = ({ x, width, top, bottom }) => [top + 1, bottom - 1].every(
        (y) => document.elementFromPoint(x + width / 2, y) === card
    );
    return { height: rank.height, seen: seen(rank) && seen(suit) };
})"""


def read_pile(visitor, pile):
    return visitor.page.locator(f'.card[data-pile="{pile}"]').evaluate_all(READ_CARDS)


def long_pile(size):
    """A game of the open variant with 25 or 27 cards face up on t1."""
    columns = ["2C 2D 2H KS KC", "QH JS TH 9S", "8H 7S 6H 5S", "4H 3S 2H AS"]
    columns += ["QD JC TD 9C 8D", {25: "2C 2D 7C 6D 5C", 27: "7C 6D 5C 4D 3C"}[size]]
    places = {
        10 * row + column: card
        for column, cards in enumerate(columns)
        for row, card in enumerate(cards.split())
    }
    rest = list(DECK) * 2
    for card in places.values():
        rest.remove(card)
    deck = [places.get(index) or rest.pop() for index in range(104)]
    moves = ["t2-t1", "t3-t1", "t4-t1", "deal", "t5-t1", "t6-t1"]
    return {"variant": "rouge-forty-open", "deck": deck, "moves": moves}


def test_25_cards_fit_any_screen_and_27_can_be_read_by_scrolling(new_visitor, api):
    visitor, player = new_visitor(**PHONE), api.new_player()
    page, board = visitor.page, visitor.page.locator(".board")
    visitor.become(player)
    for size, least_rank in [(25, 7), (27, 9)]:
        visitor.visit("game", id=api.new_game(player, **long_pile(size))["id"])
        for screen, viewport in SCREENS.items():
            visitor.resize(**viewport)
            if size == 25:
                assert board.evaluate("b => b.scrollHeight <= b.clientHeight"), screen
            cards = read_pile(visitor, "t1")
            assert [card["seen"] for card in cards] == [True] * size, screen
            assert min(card["height"] for card in cards) >= least_rank, screen
            assert page.evaluate(OVERFLOWING) == [], screen

    sign = "getComputedStyle(document.querySelector('.board'), '::after').content.includes('more')"
    board.evaluate("board => board.scrollTo(0, 0)")
    page.wait_for_function(f"() => {sign}")
    board.evaluate("board => board.scrollTo(0, board.scrollHeight)")
    page.wait_for_function(f"() => !{sign}")


def test_a_finished_run_is_no_lone_ace_and_the_table_fits_320_pixels(new_visitor):
    visitor = new_visitor(**PHONE | {"viewport": {"width": 320, "height": 568}})
    deck, moves = three_runs_led_by_red_kings()
    visitor.sit_down([*moves, "t1-c1"], variant="rouge-forty-open", deck=deck)
    expect(visitor.slot("c1").locator(".counter")).to_have_text("K\N{EN DASH}A")
    assert "a whole run" in visitor.slot("c1").get_attribute("aria-label")
    assert visitor.page.evaluate(OVERFLOWING) == []
    assert visitor.page.evaluate("document.body.scrollWidth") == 320


def test_each_fanned_card_of_the_waste_shows_its_rank_and_suit(new_visitor):
    visitor = new_visitor(**PHONE)
    visitor.sit_down(["deal", "deal"], variant="klondike-draw-3", seed="42")
    assert sum(card["seen"] for card in read_pile(visitor, "waste")) == 3


SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("body *")]
    .filter((each) => [...each.childNodes].some((node) => node.data?.trim()))
    .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""
UNREACHABLE = """(selector) => [...document.querySelectorAll(selector)].filter((control) => {
    control.scrollIntoView({ block: "center" });
    const { x, y, width, height } = control.getBoundingClientRect();
    return width && !control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).map((control) => control.textContent)"""


def test_a_toast_covers_no_button_and_all_can_be_read_on_any_phone_with_any_text(new_visitor):
    visitor = new_visitor(**PHONE)
    page = visitor.page
    page.clock.install()
    visitor.sit_down(seed="42")
    visitor.stop_clock()
    visitor.tap("t9")
    browser = page.context.new_cdp_session(page)
    # The narrowest is a phone that is zoomed to 200%.
    for width, height, text in [(360, 640, 16), (360, 640, 32), (195, 400, 16), (740, 360, 16)]:
        page.set_viewport_size({"width": width, "height": height})
        browser.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
        page.screenshot()  # It waits for the layout, with the page's clock stopped.
        expect(visitor.toast).to_contain_text("nowhere to go")
        assert page.evaluate(SMALLEST_TEXT) >= (12 if text == 16 else 18), (width, text)
        assert page.evaluate(OVERFLOWING) == [], (width, text)
        assert page.evaluate(UNREACHABLE, ".tool, nav a") == [], (width, text)


def test_every_page_fits_a_phone(new_visitor, api):
    player = api.new_player(name="W" * 32)
    games = [api.new_game(player, seed="W" * 64), api.new_game(player, mode="ranked")]
    for game in games:
        api.play(game, ["resign"], version=0)
    visitor = new_visitor(**PHONE)
    visitor.become(player)
    for screen, query in [
        ("compete", {}),
        ("daily", {}),
        ("leaderboards", {}),
        ("leaderboards", {"board": "deal", "seed": "W" * 64}),
        ("player", {}),
        ("replay", {"id": games[0]["id"]}),
    ]:
        visitor.visit(screen, **query)
        assert visitor.page.locator("main h1").inner_text() != "That did not work"
        assert visitor.page.evaluate(OVERFLOWING) == [], screen
