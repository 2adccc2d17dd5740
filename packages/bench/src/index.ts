import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { timeAvoid, timeFading, timeIdleRigs, timePresets } from "./features.js";
import { comparePeers } from "./peers.js";
import { writeTables } from "./report.js";
import { measureSize } from "./size.js";
import { timeLargeSurvey, timeSurvey } from "./survey/speed.js";
import { findTraps, measureCoverage } from "./survey/traps.js";

const PARTS = new Map<string, () => unknown>([
  ["peers", comparePeers],
  ["avoid", timeAvoid],
  ["presets", timePresets],
  ["rigs", timeIdleRigs],
  ["fading", timeFading],
  ["size", measureSize],
  ["survey-traps", findTraps],
  ["survey-coverage", measureCoverage],
  ["survey-speed", timeSurvey],
  ["survey-large", timeLargeSurvey],
]);
/** "survey" asks for each of the survey's parts. */
const groupOf = (name: string): string => name.split("-")[0];
const NAMES = [...new Set([...PARTS.keys()].flatMap((name) => [groupOf(name), name]))];

const { values, positionals: asked } = parseArgs({ options: { write: { type: "boolean" } }, allowPositionals: true });
const unknown = asked.find((name) => !NAMES.includes(name));
if (unknown) throw new Error(`There is no part "${unknown}". The parts are: ${NAMES.join(", ")}.`);

Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;
console.log(
  `${cpus()[0].model}, ${cpus().length} cores. Node ${process.versions.node}, Babylon ${AbstractEngine.Version}.`,
);
for (const [name, measure] of PARTS) {
  if (asked.length === 0 || asked.includes(name) || asked.includes(groupOf(name))) await measure();
}
if (values.write) writeTables("docs/performance.md");
