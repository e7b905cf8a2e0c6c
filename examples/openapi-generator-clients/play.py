"""Play a game through openapi-generator's python client. See README.md."""

import sys

import rouge_forty_client as api


def main(url: str = "http://127.0.0.1:8000") -> None:
    client = api.ApiClient(api.Configuration(host=url))
    player = api.PlayersApi(client).create_player(
        new_player=api.NewPlayer(name="python example", bot=True)
    )
    client.configuration.access_token = player.token
    moves = api.MovesApi(client)

    game: api.CreatedGame | api.PlayedGame
    game = api.GamesApi(client).create_game(new_game=api.NewGame(seed="42"))
    print(f"game {game.id}")

    # A refusal is raised, with the Problem in its `data`.
    try:
        moves.submit_moves(game.id, submission=api.Submission(moves=["t9-t5"]))
    except api.ApiException as refusal:
        problem = refusal.data
        print(f"{problem.code} ({problem.reason}): {problem.detail}")

    # Turn up every card that one move can reach, then give up.
    while game.status == "playing":
        move = next((legal.move for legal in game.legal_moves if legal.reveals), "resign")
        game = moves.submit_moves(
            game.id, submission=api.Submission(moves=[move], version=game.version)
        )
    print(f"{game.status.value}: score {game.score} in {game.move_count} moves")


if __name__ == "__main__":
    main(*sys.argv[1:])
