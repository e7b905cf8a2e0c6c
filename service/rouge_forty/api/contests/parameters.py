"""Parameters of contests that other routes take too."""

from typing import Annotated

from fastapi import Path, Query

TournamentId = Annotated[str, Path(alias="id", description="The tournament's id.")]
Invited = Annotated[
    bool,
    Query(
        description="In place of the caller's own, list the contests of the caller's app that are "
        "not yet closed and that the caller may enter. Only an app's player has any."
    ),
]
