"""Parameters of contests that other routes take too."""

from typing import Annotated

from fastapi import Path

TournamentId = Annotated[str, Path(alias="id", description="The tournament's id.")]
