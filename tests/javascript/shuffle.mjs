/** Prints the deck for each seed on standard input. */

import { createInterface } from "node:readline";
import { shuffle } from "../../clients/javascript/index.js";

for await (const line of createInterface(process.stdin))
  console.log(JSON.stringify(await shuffle(JSON.parse(line)).catch((error) => error.name)));
