import { cpus } from "node:os";
import { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { timeFading, timeIdleRigs, timePresets } from "./features.js";
import { comparePeers } from "./peers.js";
import { measureSize } from "./size.js";

const PARTS = new Map<string, () => unknown>([
  ["peers", comparePeers],
  ["presets", timePresets],
  ["rigs", timeIdleRigs],
  ["fading", timeFading],
  ["size", measureSize],
]);

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !PARTS.has(name));
if (unknown) throw new Error(`There is no part "${unknown}". The parts are: ${[...PARTS.keys()].join(", ")}.`);

Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;
console.log(
  `${cpus()[0].model}, ${cpus().length} cores. Node ${process.versions.node}, Babylon ${AbstractEngine.Version}.`,
);
for (const [name, measure] of PARTS) if (asked.length === 0 || asked.includes(name)) await measure();
