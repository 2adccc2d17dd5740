import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { timeAvoid, timeFading, timeIdleRigs, timePresets } from "./features.js";
import { comparePeers } from "./peers.js";
import { writeTables } from "./report.js";
import { measureSize } from "./size.js";

const PARTS = new Map<string, () => unknown>([
  ["peers", comparePeers],
  ["avoid", timeAvoid],
  ["presets", timePresets],
  ["rigs", timeIdleRigs],
  ["fading", timeFading],
  ["size", measureSize],
]);

const { values, positionals: asked } = parseArgs({ options: { write: { type: "boolean" } }, allowPositionals: true });
const unknown = asked.find((name) => !PARTS.has(name));
if (unknown) throw new Error(`There is no part "${unknown}". The parts are: ${[...PARTS.keys()].join(", ")}.`);

Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;
console.log(
  `${cpus()[0].model}, ${cpus().length} cores. Node ${process.versions.node}, Babylon ${AbstractEngine.Version}.`,
);
for (const [name, measure] of PARTS) if (asked.length === 0 || asked.includes(name)) await measure();
if (values.write) writeTables("docs/performance.md");
