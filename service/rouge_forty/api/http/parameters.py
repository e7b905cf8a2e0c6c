"""Query parameters that several routes share."""

from typing import Annotated

from fastapi import Path, Query
from pydantic import AfterValidator

from rouge_forty.api.http.fields import VARIANTS_IN_WORDS, VariantId

DEFAULT_LIMIT, MAX_LIMIT = 50, 500

Limit = Annotated[int, Query(ge=1, le=MAX_LIMIT, description="The most items to return.")]
Cursor = Annotated[
    str | None,
    AfterValidator(lambda text: text if text and text.strip() else None),
    Query(description="The `next_cursor` of the page before."),
]
VariantFilter = Annotated[
    VariantId | None, Query(description=f"Only this variant. {VARIANTS_IN_WORDS}")
]
VariantChoice = Annotated[VariantId, Query(description=f"The variant. {VARIANTS_IN_WORDS}")]
PlayerId = Annotated[str, Path(alias="id", description="The player's id.")]
ChallengeId = Annotated[str, Path(alias="id", description="The challenge's id.")]
