"""Play a game through a client that openapi-python-client generated. See docs/clients.md."""

import sys
from typing import TypeVar, cast

from rouge_forty_client import AuthenticatedClient, Client
from rouge_forty_client.api.games import create_game
from rouge_forty_client.api.moves import submit_moves
from rouge_forty_client.api.players import create_player
from rouge_forty_client.models import (
    CreatedGame,
    NewGame,
    NewPlayer,
    PlayedGame,
    Problem,
    Submission,
)

Reply = TypeVar("Reply")


def accepted(reply: Reply | Problem | None) -> Reply:
    if reply is None or isinstance(reply, Problem):
        sys.exit(reply.detail if reply else "the reply's status is not in the spec")
    return reply


def main(url: str = "http://127.0.0.1:8000") -> None:
    new_player = NewPlayer(name="Python example", bot=True)
    # Where a token is optional, the generator's types demand one. A plain client works.
    guest = cast(AuthenticatedClient, Client(url))
    player = accepted(create_player.sync(client=guest, body=new_player))
    client = AuthenticatedClient(url, token=player.token)

    game: CreatedGame | PlayedGame
    game = accepted(create_game.sync(client=client, body=NewGame(seed="42")))
    print(f"game {game.id}")

    # A refusal is a typed value like any other reply.
    refusal = submit_moves.sync(game.id, client=client, body=Submission(moves=["t9-t5"]))
    if isinstance(refusal, Problem):
        print(f"{refusal.code} ({refusal.reason}): {refusal.detail}")

    # Turn up every card that one move can reach, then give up.
    while game.status == "playing":
        move = next((legal.move for legal in game.legal_moves if legal.reveals), "resign")
        body = Submission(moves=[move], version=game.version)
        game = accepted(submit_moves.sync(game.id, client=client, body=body))
    print(f"{game.status}: score {game.score} in {game.move_count} moves")


if __name__ == "__main__":
    main(*sys.argv[1:])
