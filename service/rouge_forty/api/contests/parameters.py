"""Parameters of contests that other routes take too."""

from typing import Annotated

from fastapi import Path, Query

from rouge_forty.api.http.problems import problems
from rouge_forty.errors import Code

# For a route that needs no token, unless it is about a private app's contest.
PRIVATE = problems(Code.FORBIDDEN)

TournamentId = Annotated[str, Path(alias="id", description="The tournament's id.")]
Invited = Annotated[
    bool,
    Query(
        description="In place of the caller's own, list the contests of the caller's app that are "
        "not yet closed and that the caller may enter. Only a signed-in user has any."
    ),
]
