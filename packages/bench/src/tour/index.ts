import { parseArgs } from "node:util";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { printTable, writeTables } from "../report.js";
import { ENTRANTS } from "./entrants.js";
import { type Score, tour } from "./tour.js";

const SEEDS = [1, 2, 3, 4];

const COLUMNS: Record<string, (score: Score) => string> = {
  "In a wall": ({ inWall }) => String(inWall),
  "Crowded %": ({ crowded }) => crowded.toFixed(2),
  "Hidden %": ({ hidden }) => hidden.toFixed(2),
  "Pops/min": ({ pops }) => pops.toFixed(1),
  "Resisted %": ({ resisted }) => resisted.toFixed(2),
  "Reach m": ({ reach }) => reach.toFixed(2),
  "Turning °/s": ({ turning }) => turning.toFixed(1),
  "At rest mm": ({ restTravel }) => (1000 * restTravel).toFixed(2),
  "At rest °": ({ restTurn }) => restTurn.toFixed(2),
};

const { values, positionals } = parseArgs({
  options: {
    row: { type: "string", multiple: true },
    incidents: { type: "boolean" },
    json: { type: "boolean" },
    write: { type: "boolean" },
  },
  allowPositionals: true,
});
const notASeed = positionals.find((text) => !/^\d+$/.test(text));
if (notASeed !== undefined) throw new Error(`A seed must be a whole number, not "${notASeed}".`);
const seeds = positionals.length > 0 ? positionals.map(Number) : SEEDS;
const rows = Object.keys(ENTRANTS);
const names = values.row ?? rows;
const unknown = names.find((name) => !rows.includes(name));
if (unknown !== undefined) throw new Error(`There is no row "${unknown}". The rows are: ${rows.join("; ")}.`);
if (values.write && process.argv.length > 3) throw new Error("--write publishes the standard tour, so give it alone.");

Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;
const scores = tour(
  names.map((name) => ENTRANTS[name]),
  seeds,
);

if (values.json) {
  console.log(JSON.stringify(Object.fromEntries(names.map((name, at) => [name, scores[at]]))));
} else {
  for (const [at, { incidents }] of values.incidents ? scores.entries() : []) {
    for (const { fault, frames, place } of incidents) console.log(`${names[at]}: ${fault} × ${frames}, ${place}`);
  }
  console.log(`Seeds ${seeds.join(", ")}: ${scores[0].minutes.toFixed(1)} minutes of play for each row.`);
  printTable("Scores", [
    ["", ...Object.keys(COLUMNS)],
    ...scores.map((score, at) => [names[at], ...Object.values(COLUMNS).map((cell) => cell(score))]),
  ]);
  if (values.write) writeTables("docs/tour.md");
}
