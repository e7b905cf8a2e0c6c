"""The variants, described well enough that a frontend needs no code for any one of them."""

from typing import Annotated, Any, get_args

from fastapi import APIRouter
from pydantic import Field

from rouge_forty.api.http.fields import Listing, Reply, VariantField, in_words
from rouge_forty.api.http.parameters import DEFAULT_LIMIT, Cursor, Limit
from rouge_forty.api.http.route import ApiRoute
from rouge_forty.api.http.security import identify
from rouge_forty.api.http.service import Solver, needs
from rouge_forty.features.pagination import parse_number_cursor
from rouge_forty.rules import variant as rules
from rouge_forty.rules.catalog import VARIANTS
from rouge_forty.rules.piles import Fan, Kind
from rouge_forty.rules.statements import rules_in_words

router = APIRouter(
    prefix="/v1/variants", tags=["Variants"], dependencies=[needs(identify)], route_class=ApiRoute
)

KindField = Annotated[str, Field(description=f"Today {in_words(get_args(Kind))}.")]


class Place(Reply):
    """Where a pile lies on the table, and how to draw it."""

    id: str
    """The pile's name in moves, such as `t5`."""
    kind: KindField
    label: str
    """Its name for people and screen readers."""
    row: int
    """Its row in a grid of card-sized cells, from 0 at the top."""
    column: int
    """Its column, from 0 at the left."""
    base: str | None
    """The rank that starts the pile, `A` or `K`, to draw in the empty place."""
    fan: Annotated[
        str, Field(description=f"Which way its cards spread. Today {in_words(get_args(Fan))}.")
    ]
    fan_limit: int | None
    """How many of the top cards to spread, or `null` for all of them."""


class Variant(Reply):
    """One game's rules and layout."""

    id: VariantField
    name: str
    rules: str
    """The rules in plain text, with a blank line between paragraphs."""
    decks: int
    """How many 52-card decks it uses."""
    winning_score: int
    """The score of a won game, which is the number of cards."""
    solver: bool
    """Whether it has hints, solutions, reviews and winnable deals on this server."""
    piles: list[Place]
    """In the order of a game's `piles`."""
    description: dict[str, Any]
    """The rules as data, for this project's JavaScript client. Unlike every other field, its
    format is ours to change in any release, so build nothing on it.
    """


class VariantList(Listing):
    """A page of variants, the default one first."""

    items: list[Variant]


def show_variant(variant: rules.Variant, has_solver: bool) -> Variant:
    return {
        "id": variant.id,
        "name": variant.name,
        "rules": rules_in_words(variant.description),
        "decks": variant.decks,
        "winning_score": 52 * variant.decks,
        "solver": has_solver,
        "piles": [
            {
                "id": place.id,
                "kind": place.kind,
                "label": place.label,
                "row": place.row,
                "column": place.column,
                "base": place.base,
                "fan": place.fan,
                "fan_limit": place.fan_limit,
            }
            for place in variant.places
        ],
        "description": variant.as_json(),
    }


@router.get("", response_description="The variants.")
async def list_variants(
    solver_pool: Solver, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> VariantList:
    """Every variant, with its rules in words and the place of each pile."""
    start = parse_number_cursor(cursor)
    end = start + limit
    has_solver = solver_pool.has_solver
    return {
        "items": [
            show_variant(variant, await has_solver(variant.id))
            for variant in list(VARIANTS.values())[start:end]
        ],
        "next_cursor": str(end) if end < len(VARIANTS) else None,
    }
