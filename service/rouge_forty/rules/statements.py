"""A description's rules as statements, which a frontend can put into any language."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, TypeAlias

from rouge_forty.rules.description import Description, Group
from rouge_forty.rules.errors import in_a_list

# A `code`, and the values that its sentence needs.
Statement: TypeAlias = dict[str, Any]

_ENGLISH = {
    "goal": "Move all {cards} cards to the foundations.",
    "one_suit": "Every card is a spade.",
    "two_suits": "The cards are spades and hearts.",
    "opening_open": "The game opens with piles of {sizes} cards, all face up.",
    "opening_covered": "The game opens with piles of {sizes} cards, the top one face up.",
    "opening_mixed": "The game opens with piles of {sizes} cards, of which {face_down} lie face "
    "down.",
    "build": "On the tableau, build down {match}.",
    "lift_top": "Cards move one at a time.",
    "lift_run": "Face-up cards that run down {match} move together, from any card on.",
    "lift_any": "Any face-up card moves together with all the cards on it, in order or not.",
    "limited_by_space": "A run may have one more card than there are empty cells, and twice as "
    "many for each empty pile besides the one that it goes to.",
    "fill_king": "Only a King, with any cards that move with it, fills an empty pile.",
    "fill_any": "Whatever can move may fill an empty pile.",
    "cells": "Each of the {count} cells holds any one card, which can be played from there.",
    "foundations_up": "Start each of the foundations {first} to {last} with an Ace, and build up "
    "to the King {match}.",
    "distinct_colors": "They lie in pairs, each with one red pile and one black.",
    "foundations_whole": "Each of the foundations {first} to {last} takes one whole run, King down "
    "to Ace {match}, in a single move.",
    "balanced_colors": "A win needs {count} runs led by red Kings and {count} by black: one more "
    "of a color is allowed, but the game can then never be won.",
    "gives_back": "Their top cards may return to the tableau.",
    "keeps": "Nothing comes back from there.",
    "deal_tableau": "Deal to put one card on every tableau pile, empty ones too.",
    "deal_filled": "Deal to put one card on every tableau pile. Empty piles must be filled first, "
    "unless fewer than {count} cards are on the tableau.",
    "short_deal": "The last deal reaches only the first {count} piles.",
    "deal_one": "Deal to turn one card from the stock onto the waste, whose top card can be "
    "played.",
    "deal_several": "Deal to turn {count} cards from the stock onto the waste, whose top card can "
    "be played.",
    "redeal": "When the stock is empty, dealing turns the waste back over, as often as you like.",
    "no_redeal": "There is no redeal.",
}
_NUMBERS = {2: "two", 3: "three", 4: "four", 7: "seven", 10: "ten"}
MATCH_IN_WORDS = {
    "alternate": "in alternating colors",
    "color": "in one color",
    "suit": "in one suit",
    "any": "regardless of suit",
}


def state_rules(description: Description) -> list[list[Statement]]:
    """Return the rules as paragraphs of statements."""
    groups = description.groups
    foundations = (group for group in groups if group.kind == "foundation")
    paragraphs = [
        _opening(description),
        *(_tableau(group) for group in groups if group.kind == "tableau"),
        *([_say("cells", count=len(group.ids))] for group in groups if group.kind == "cell"),
        *(_foundations(*alike) for _, alike in groupby(foundations, lambda group: group.takes)),
        _deal(description),
    ]
    return [statements for paragraph in paragraphs if (statements := list(paragraph))]


def rules_in_words(description: Description) -> str:
    """Return the rules in English, with a blank line between paragraphs."""
    return "\n\n".join(" ".join(map(_in_words, each)) for each in state_rules(description))


def _in_words(statement: Statement) -> str:
    values = {name: _listed(value) for name, value in statement.items() if isinstance(value, tuple)}
    if statement.get("count") in _NUMBERS:
        values["count"] = _NUMBERS[statement["count"]]
    if "match" in statement:
        values["match"] = MATCH_IN_WORDS[statement["match"]]
    return _ENGLISH[statement["code"]].format_map(statement | values)


def _listed(numbers: tuple[int, ...]) -> str:
    return in_a_list(numbers if len(set(numbers)) > 1 else numbers[:1], "and")


def _say(code: str, **values: object) -> Statement:
    return {"code": code, **values}


def _opening(description: Description) -> Iterator[Statement]:
    sizes, face_down = description.opening, description.face_down
    yield _say("goal", cards=52 * description.decks)
    if (suits := len(set(description.suits))) < 4:
        yield _say("one_suit" if suits == 1 else "two_suits")
    if not any(face_down):
        yield _say("opening_open", sizes=sizes)
    elif all(size - hidden <= 1 for size, hidden in zip(sizes, face_down, strict=True)):
        yield _say("opening_covered", sizes=sizes)
    else:
        yield _say("opening_mixed", sizes=sizes, face_down=face_down)


def _tableau(group: Group) -> Iterator[Statement]:
    if group.build:
        yield _say("build", match=group.build.match)
    yield _say("lift_run", match=group.run.match) if group.run else _say(f"lift_{group.lift}")
    if group.limited_by_space:
        yield _say("limited_by_space")
    yield _say("fill_king" if group.start else "fill_any")


def _foundations(*alike: Group) -> Iterator[Statement]:
    group = alike[0]
    assert group.build
    code = "foundations_whole" if group.takes == "whole_run" else "foundations_up"
    yield _say(code, first=group.ids[0], last=alike[-1].ids[-1], match=group.build.match)
    if group.distinct_colors:
        yield _say("distinct_colors")
    yield _say("keeps" if group.lift == "none" else "gives_back")
    if group.balanced_colors:
        yield _say("balanced_colors", count=len(group.ids) // 2)


def _deal(description: Description) -> Iterator[Statement]:
    if not (deal := description.deal):
        return
    if deal.to == "waste":
        yield _say("deal_one") if deal.draw == 1 else _say("deal_several", count=deal.draw)
    else:
        width = len(description.opening)
        yield _say("deal_filled", count=width) if deal.needs_filled_piles else _say("deal_tableau")
        if last := (52 * description.decks - sum(description.opening)) % width:
            yield _say("short_deal", count=last)
    yield _say("redeal" if deal.redeal else "no_redeal")
