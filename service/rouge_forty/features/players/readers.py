"""Who a reply is for, which decides whether it may name an app's users."""

from typing import NamedTuple


class Reader(NamedTuple):
    app_id: str | None = None
    is_operator: bool = False


# Anyone who is neither an app nor the operator. Whatever readers share is written for them.
PUBLIC = Reader()
