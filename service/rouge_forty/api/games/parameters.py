"""What the routes under a game's URL have in common."""

from typing import Annotated

from fastapi import Path, Query

from rouge_forty.api.http.fields import Version
from rouge_forty.api.http.problems import problems
from rouge_forty.errors import Code

GameId = Annotated[str, Path(alias="id", description="The game's id.")]
At = Annotated[Version | None, Query(description="A past version, to see the game as it stood.")]

# For a deal that is still secret, and for an attempt at a private app's contest.
SECRET = problems(Code.STILL_SECRET, Code.FORBIDDEN)
