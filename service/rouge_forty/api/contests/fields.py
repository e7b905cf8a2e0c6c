"""Fields of contests that games and results have too."""

from typing import Annotated

from pydantic import Field

Relaxed = Annotated[
    bool,
    Field(
        description="Whether the contest lets its players undo any move and ask for hints. Such a "
        "result is for fun, and proves nothing."
    ),
]
