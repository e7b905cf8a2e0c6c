// The page asks its own back end who the user is, and plays against Rouge Forty directly.

const byId = (id) => document.getElementById(id);
let session;

async function send(method, url, body, headers = {}) {
  const response = await fetch(url, {
    method,
    headers: { "Content-Type": "application/json", ...headers },
    body: body && JSON.stringify(body),
  });
  const reply = await response.json();
  if (response.ok) return reply;
  throw Object.assign(new Error(reply.detail), { status: response.status });
}

/** Posts to Rouge Forty. A session token that has expired is replaced, once. */
async function postToService(path, body) {
  const post = () =>
    send("POST", `${session.url}/v1${path}`, body, { Authorization: `Bearer ${session.token}` });
  try {
    return await post();
  } catch (error) {
    if (error.status !== 401) throw error;
    session = await send("POST", "api/session");
    return post();
  }
}

/** Makes an event handler that shows what goes wrong. */
const reporting = (action) => async (event) => {
  event?.preventDefault();
  byId("problem").textContent = "";
  try {
    await action(event);
  } catch (error) {
    byId("problem").textContent = error.message;
  }
};

async function showBoard() {
  const rows = (await send("GET", "api/board")).map(({ rank, name, played, won }) => {
    const row = document.createElement("tr");
    for (const value of [rank, name, played, won]) row.insertCell().textContent = value;
    return row;
  });
  byId("board").replaceChildren(...rows);
}

async function showGame(game) {
  const isOver = game.status !== "playing";
  const moves = isOver ? [] : [...game.legal_moves.map(({ move }) => move), "resign"];
  const buttons = moves.map((move) => {
    const button = document.createElement("button");
    button.textContent = move;
    button.onclick = reporting(async () => {
      const body = { moves: [move], version: game.version };
      await showGame(await postToService(`/games/${game.id}/moves`, body));
    });
    return button;
  });
  byId("cards").src = `${session.url}/v1/games/${game.id}/board.svg?at=${game.version}`;
  byId("status").textContent = `Moves: ${game.move_count}. Score: ${game.score}. Status: ${game.status}.`;
  byId("moves").replaceChildren(...buttons);
  byId("table").hidden = false;
  if (isOver) await showBoard();
}

async function enter() {
  session = await send("POST", "api/session").catch((error) => {
    if (error.status !== 401) throw error;
  });
  byId("greeting").textContent = session ? `Hello, ${session.name}.` : "";
  byId("door").hidden = Boolean(session);
  byId("club").hidden = !session;
  byId("table").hidden = true;
  await showBoard();
}

byId("door").onsubmit = reporting(async ({ target, submitter }) => {
  await send("POST", `api/${submitter.value}`, Object.fromEntries(new FormData(target)));
  target.reset();
  await enter();
});
byId("play").onclick = reporting(async () => {
  await showGame(await postToService("/games", { mode: "ranked", variant: session.variant }));
});
byId("logout").onclick = reporting(async () => {
  await send("POST", "api/logout");
  await enter();
});
byId("delete").onclick = reporting(async () => {
  if (!confirm("Delete your account and your place on the board, for good?")) return;
  await send("DELETE", "api/account");
  await enter();
});
reporting(enter)();
