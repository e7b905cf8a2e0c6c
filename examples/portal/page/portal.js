// The page keeps asking its own back end how things stand, so it outlives outages and other tabs.

const REFRESH_MS = 3000;
const byId = (id) => document.getElementById(id);
const table = document.querySelector("rouge-forty-table");
let user = null;
let needsToken = false;
let refreshing = Promise.resolve();

async function send(method, url, body) {
  const headers = { "Content-Type": "application/json", "Shown-User": user?.id ?? "" };
  const response = await fetch(url, { method, headers, body: body && JSON.stringify(body) });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.detail);
  return reply;
}

async function update() {
  const day = byId("day").validity.valid && byId("day").value;
  const page = await send("GET", day ? `api/page?day=${day}` : "api/page");
  byId("board").replaceChildren();
  for (const [index, [name, ...figures]] of page.board.entries()) {
    const row = byId("board").insertRow();
    for (const value of [index + 1, name ?? "A guest", ...figures]) row.insertCell().append(value);
  }
  if (page.user?.id !== user?.id) [table.token, needsToken] = [null, true];
  user = page.user;
  byId("greeting").textContent = user && `Hello, ${user.name}.`;
  [byId("door").hidden, byId("club").hidden] = [Boolean(user), !user];
  Object.assign(byId("day"), { min: page.series.starts_on, max: page.today });
  Object.assign(table, { seriesId: page.series.id, daily: day, signedIn: Boolean(user) });
  // A browser never tries a failed import again by the same address.
  if (!table.matches(":defined")) await import(`${page.script}?t=${Date.now()}`);
  if (!user || !needsToken) return;
  table.token = (await send("POST", "api/session", { guest_token: table.guestToken })).token;
  needsToken = false;
}

/** Runs a task, and shows in an element what went wrong, if anything did. */
async function reporting(id, task) {
  byId(id).textContent = await task().then(() => "", (error) => error.message);
}

const refresh = () => (refreshing = refreshing.then(() => reporting("outage", update)));
const act = (...call) => reporting("problem", () => send(...call)).then(refresh);

byId("door").onsubmit = (event) => {
  event.preventDefault();
  act("POST", `api/${event.submitter.value}`, Object.fromEntries(new FormData(event.target)));
  event.target.password.value = "";
};
byId("logout").onclick = () => act("POST", "api/logout");
byId("delete").onclick = () =>
  confirm(`Delete ${user.name}'s account and results, for good?`) && act("DELETE", "api/account");
byId("day").onchange = refresh;
table.addEventListener("rouge-forty-unauthenticated", () => {
  needsToken = true;
  refresh();
});
for (;;) {
  await refresh();
  await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
}
