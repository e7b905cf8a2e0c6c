// Play a game through openapi-generator's typescript-fetch client. See README.md.

import {
  Configuration,
  type Game,
  GamesApi,
  MovesApi,
  PlayersApi,
  ProblemFromJSON,
  ResponseError,
} from "./rouge-forty-client";

async function main(basePath = "http://127.0.0.1:8000") {
  const { token } = await new PlayersApi(new Configuration({ basePath })).createPlayer({
    newPlayer: { name: "typescript-fetch example", bot: true },
  });
  const configuration = new Configuration({ basePath, accessToken: token });
  const submit = ({ id, version }: Game, move: string) =>
    new MovesApi(configuration).submitMoves({ id, submission: { moves: [move], version } });

  let game: Game = await new GamesApi(configuration).createGame({ newGame: { seed: "42" } });
  console.log(`game ${game.id}`);

  // A refusal is thrown, and its body is a Problem.
  try {
    await submit(game, "t9-t5");
  } catch (error) {
    if (!(error instanceof ResponseError)) throw error;
    const problem = ProblemFromJSON(await error.response.json());
    console.log(`${problem.code} (${problem.reason}): ${problem.detail}`);
  }

  // Turn up every card that one move can reach, then give up.
  while (game.status === "playing") {
    game = await submit(game, game.legalMoves.find((legal) => legal.reveals)?.move ?? "resign");
  }
  console.log(`${game.status}: score ${game.score} in ${game.moveCount} moves`);
}

void main(process.argv[2]);
