"""A deal's difficulty, as requests and replies of other concepts hold it."""

from typing import Annotated, get_args

from pydantic import Field
from typing_extensions import TypeAliasType

from rouge_forty import solver
from rouge_forty.api.http.fields import FORGIVING, in_words

# Named, so that a generated client has one type for it and not one for every use.
Difficulty = TypeAliasType("Difficulty", solver.Difficulty)

# In a request, and in a reply.
DifficultyName = Annotated[Difficulty, FORGIVING]
DifficultyField = Annotated[
    str | None,
    Field(
        description="The grade of deal that was asked for, or `null` if none was. "
        f"Today {in_words(get_args(solver.Difficulty))}."
    ),
]
