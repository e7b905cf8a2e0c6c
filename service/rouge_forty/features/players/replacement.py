"""Replacing all of a player's tokens, in a request that can be repeated if its reply is lost.

A thief may hold the old token too, so a repeat must bring the same *proof*: that token, with the
request's `Idempotency-Key` or else its address. The new token follows from the proof and a stored
salt, so each repeat gets the same one, and its text is never stored.
"""

import hmac
from typing import NamedTuple

from rouge_forty import clock, ids
from rouge_forty.features.players.callers import Caller
from rouge_forty.features.players.credentials import confirm
from rouge_forty.store import Connection, tokens
from rouge_forty.store.database import Database
from rouge_forty.store.tokens import Holder, Token
from rouge_forty.store.transaction import WriteTransaction

REPEATABLE_FOR = 10 * clock.MINUTE


class Replacement(NamedTuple):
    holder: Holder
    text: str


def _text_of(salt: str, proof: str) -> str:
    return ids.token_from(hmac.digest(salt.encode(), proof.encode(), "sha256"))


def find_replacement(connection: Connection, proof: str) -> Replacement | None:
    """Return what a request has just issued, unless that token has been used."""
    found = tokens.find_repeatable(connection, ids.hash_token(proof), clock.now() - REPEATABLE_FOR)
    return found and Replacement(found, _text_of(str(found.token.repeat_salt), proof))


async def replace_tokens(database: Database, caller: Caller, proof: str) -> str:
    """End all of a player's tokens, and so their link code, and return one lasting token."""

    def replace(transaction: WriteTransaction) -> str:
        connection = transaction.locked_connection()
        if repeated := find_replacement(connection, proof):
            return repeated.text
        (player, old), salt = confirm(transaction, caller).holder, ids.new_hmac_key()
        text = _text_of(salt, proof)
        new = Token(ids.hash_token(text), ids.new_id("device"), player.id, clock.now(), old.label)
        tokens.end_all(connection, player.id)
        # Skip the storage limit, so that a stolen token can always be replaced.
        tokens.add(connection, [new._replace(repeat_hash=ids.hash_token(proof), repeat_salt=salt)])
        return text

    return await database.write(replace)
