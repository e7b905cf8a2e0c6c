// The page asks its own back end who the user is, and gives their token to the embedded table.

const REFRESH_MS = 3000;
const byId = (id) => document.getElementById(id);
let session;

async function send(method, url, body) {
  const response = await fetch(url, {
    method,
    headers: { "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
  });
  const reply = await response.json();
  if (response.ok) return reply;
  throw Object.assign(new Error(reply.detail), { status: response.status });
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

function showWeek({ name, winner, table }) {
  const week = byId("week").content.cloneNode(true);
  week.querySelector("h2").textContent = `Week ${name}`;
  week.querySelector(".winner").textContent = winner ? `Winner: ${winner}` : "";
  table.forEach(({ name, played, won, score }, index) => {
    const row = week.querySelector("tbody").insertRow();
    for (const value of [index + 1, name, played, won, score]) row.insertCell().textContent = value;
  });
  return week;
}

/** Seats the user at this week's tournament, unless they are there already. */
async function seat(tournamentId) {
  if (byId("table").firstChild?.getAttribute("tournament-id") === tournamentId) return;
  const table = document.createElement("rouge-forty-table");
  table.setAttribute("signed-in", "");
  table.setAttribute("tournament-id", tournamentId);
  table.token = session.token;
  table.addEventListener(
    "rouge-forty-unauthenticated",
    reporting(async () => (table.token = (await send("POST", "api/session")).token)),
  );
  byId("table").replaceChildren(table);
  await import(`${session.url}/embed.js`);
}

async function refresh() {
  const weeks = await send("GET", "api/weeks");
  byId("weeks").replaceChildren(...weeks.map(showWeek));
  if (session && weeks.length) await seat(weeks[0].tournament_id);
}

async function enter() {
  session = await send("POST", "api/session").catch((error) => {
    if (error.status !== 401) throw error;
  });
  byId("greeting").textContent = session ? `Hello, ${session.name}.` : "";
  byId("door").hidden = Boolean(session);
  byId("club").hidden = !session;
  byId("table").replaceChildren();
  await refresh();
}

byId("door").onsubmit = reporting(async ({ target, submitter }) => {
  await send("POST", `api/${submitter.value}`, Object.fromEntries(new FormData(target)));
  target.reset();
  await enter();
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
setInterval(() => refresh().catch(console.error), REFRESH_MS);
