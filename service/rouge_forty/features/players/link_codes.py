"""Link codes: short enough to type on a second device, which then gets a token of its own."""

import secrets
import unicodedata
from textwrap import wrap
from typing import NamedTuple

from rouge_forty import clock, ids
from rouge_forty.clock import SECOND, Instant
from rouge_forty.errors import Code, Refusal
from rouge_forty.features.players.callers import Caller
from rouge_forty.features.players.credentials import banned, confirm
from rouge_forty.features.players.tokens import IssuedToken, issue_token
from rouge_forty.store import Connection, tokens
from rouge_forty.store.database import Database
from rouge_forty.store.players import Player
from rouge_forty.store.transaction import WriteTransaction

LIFETIME = 600 * SECOND

# Crockford's base 32, which leaves out the letters that look like digits and reads them as those.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
_LENGTH = 12


class LinkCode(NamedTuple):
    text: str
    expires_at: Instant


def _hash_code(typed: str) -> str:
    """Hash a code's letters and digits, whatever their case and whatever stands between them."""
    characters = filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper())
    return ids.hash_token("".join(characters).translate(_LOOKALIKES))


async def create_link_code(database: Database, caller: Caller) -> LinkCode:
    text = "-".join(wrap("".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH)), 4))

    def create(transaction: WriteTransaction) -> LinkCode:
        current = confirm(transaction, caller).holder.token
        expires_at = clock.now() + LIFETIME
        tokens.set_link_code(transaction.locked_connection(), current, _hash_code(text), expires_at)
        return LinkCode(text, expires_at)

    return await database.write(create)


def player_of_code(connection: Connection, typed: str) -> Player:
    player = tokens.find_by_link_code(connection, _hash_code(typed), clock.now())
    if player is None:
        raise Refusal(
            Code.NOT_FOUND, "this link code is wrong, used or over ten minutes old; make a new one"
        )
    if not player.may_play:
        raise banned()
    return player


async def use_link_code(
    database: Database, caller: Caller, typed: str, label: str | None
) -> IssuedToken:
    """End a code, and give its player another lasting token."""

    def use(transaction: WriteTransaction) -> IssuedToken:
        confirm(transaction, caller)
        connection = transaction.locked_connection()
        player = player_of_code(connection, typed)
        issued = issue_token(connection, player, label, None, caller.storage)
        tokens.end_link_code(connection, player.id)
        return issued

    return await database.write(use)
