"""The main browser tests again, in a stock Firefox, which Playwright drives by WebDriver BiDi."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.web import test_dead_ends, test_devices, test_playing, test_review, test_tournaments

pytestmark = pytest.mark.release

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
# With no names to look up, Firefox reaches nothing but the server of the test. Playwright cannot
# reduce its motion, so a preference does.
PREFERENCES = {
    "network.captive-portal-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "ui.prefersReducedMotion": 1,
}


@pytest.fixture(scope="module")
def browser(compiled_solver):
    if not FIREFOX:
        pytest.skip("install firefox-esr to test the web client in it")
    with sync_playwright() as playwright:
        yield playwright.firefox.launch(
            channel="moz-firefox", executable_path=FIREFOX, firefox_user_prefs=PREFERENCES
        )


test_resuming = test_playing.test_opening_the_page_starts_a_game_and_coming_back_resumes_it
test_dragging = test_playing.test_a_refusal_says_why_of_the_card_that_was_held
test_keyboard = test_playing.test_the_keyboard_alone_plays_and_a_screen_reader_is_told
test_dead_end = test_dead_ends.test_a_stock_that_only_goes_round_is_announced_with_ways_out
test_reviewing = test_review.test_a_game_that_could_still_be_won_leads_to_that_win
test_linking = test_devices.test_a_device_that_links_again_is_listed_once
test_rounds = test_tournaments.test_rounds_that_are_open_together_are_played_in_turn
