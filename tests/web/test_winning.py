"""Whole games, and finishing one that is decided."""

from playwright.sync_api import expect

from tests.support.vectors import WIN_42
from tests.web.visitor import faces


def test_rouge_forty_is_won_by_pointer(visitor):
    visitor.open("deal", variant="rouge-forty", seed="42")
    visitor.wait_for_version(0)
    visitor.play_by_pointer(WIN_42)

    visitor.expect_result("You won!")
    expect(visitor.dialog).to_contain_text(f"Score104/104Moves{len(WIN_42)}")
    assert visitor.game()["status"] == "won"
    won = visitor.game_id
    visitor.button("New game").click()
    assert visitor.wait_for_another_game(won)["variant"] == "rouge-forty"


def test_klondike_is_won_by_pointer(visitor):
    game = visitor.sit_down(variant="klondike-draw-3", seed="14")
    visitor.play_by_pointer(visitor.api.read(game, "/solution")["moves"])

    visitor.expect_result("You won!")
    expect(visitor.dialog).to_contain_text("52/52")
    assert visitor.game()["status"] == "won"


def test_one_click_finishes_a_decided_game(new_visitor):
    visitor = new_visitor(reduced_motion="no-preference")
    visitor.sit_down(WIN_42[:-12], seed="42")
    visitor.button("Finish").click()

    visitor.expect_result("You won!")
    assert visitor.shown() == faces(visitor.game())


def test_a_lost_game_is_not_offered_a_finish(visitor):
    with visitor.page.expect_response("**/outlook") as asked:
        visitor.sit_down(["deal"] * 7, variant="rouge-forty-open", seed="7")
    assert asked.value.json()["finish"] is None
    visitor.button("Rules").click()
    visitor.button("Close").click()
    expect(visitor.button("Finish")).to_be_hidden()


def sit_down_ranked(visitor, monkeypatch, variant, seed, moves):
    monkeypatch.setattr("rouge_forty.ids.new_secret_seed", lambda: seed)
    player = visitor.api.new_player()
    game = visitor.api.new_game(player, mode="ranked", variant=variant)
    for version, move in enumerate(moves):
        visitor.api.play(game, [move], version=version)
    visitor.become(player)
    visitor.open("game", id=game["id"])


def klondike_with_only_the_stock_to_turn(api):
    """A seed, and moves that leave no card face down in the tableau but some still to be dealt."""
    for seed in map(str, range(100)):
        game = api.new_game(variant="klondike", seed=seed)
        if line := api.read(game, "/solution")["moves"]:
            turns = [
                each["version"] for each in api.play(game, line)["applied"] if each["turned_up"]
            ]
            if "deal" in line[turns[-1] :]:
                return seed, line[: turns[-1]]
    raise AssertionError("no such deal was found")


def test_a_secret_game_is_finished_in_one_batch(visitor, monkeypatch):
    sit_down_ranked(visitor, monkeypatch, "rouge-forty", "42", WIN_42[:-5])
    with visitor.page.expect_response("**/moves") as sent:
        visitor.button("Finish").click()

    visitor.expect_result("You won!")
    assert sent.value.json()["status"] == "won"


def test_a_secret_klondike_is_finished_through_its_stock(visitor, monkeypatch):
    seed, played = klondike_with_only_the_stock_to_turn(visitor.api)
    sit_down_ranked(visitor, monkeypatch, "klondike", seed, [*played, *["deal"] * 25])
    with visitor.page.expect_response("**/moves") as sent:
        visitor.button("Finish").click()

    visitor.expect_result("You won!")
    assert sent.value.json()["status"] == "won"
    assert "deal" in sent.value.request.post_data_json["moves"][:-1]


def test_finish_is_not_offered_before_the_service_has_found_the_win(visitor):
    held = visitor.hold_next("**/outlook")
    visitor.sit_down(WIN_42[:-12], seed="42")
    route = held()
    assert visitor.button("Finish").is_hidden()
    route.continue_()
    expect(visitor.button("Finish")).to_be_visible()

    visitor.page.route("**/outlook", lambda route: route.abort())
    visitor.button("Undo").click()
    visitor.wait_for_version(len(WIN_42) - 11)
    assert visitor.button("Finish").is_hidden()
