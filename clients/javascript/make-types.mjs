/** Writes `types`: the API's from the spec, and the client's from its JSDoc. `npm pack` runs it. */

import { execSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const SPEC = "../../openapi/openapi.json";

// Standard output is for the name of the packed file.
const run = (command) => execSync(command, { stdio: ["ignore", process.stderr, "inherit"] });

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
rmSync("types", { recursive: true, force: true });
mkdirSync("types/spec", { recursive: true });

run(`openapi-typescript ${SPEC} --default-non-nullable false --output types/spec/openapi.d.ts`);
const names = Object.keys(JSON.parse(readFileSync(SPEC, "utf8")).components.schemas);
const lines = [
  'import type { components } from "./openapi.js";',
  ...names.map((name) => `export type ${name} = components["schemas"]["${name}"];`),
];
// The sources import these as `./api.js`, which the `rootDirs` of tsconfig.json lead here.
writeFileSync("types/spec/api.d.ts", `${lines.join("\n")}\n`);

run("tsc --project tsconfig.json");
for (const name of ["api.d.ts", "openapi.d.ts"])
  copyFileSync(`types/spec/${name}`, `types/src/${name}`);
