// A program of its own, so that its time and memory are those of one survey. It takes a width and a depth, and prints JSON.
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { survey } from "../../../survey/src/index.js";
import { havok } from "../havok.js";
import { presetText } from "../presets.js";
import { town } from "./town.js";

export interface TownRun {
  triangles: number;
  cpuSeconds: number;
  peakBytes: number;
  area: number;
}

Logger.LogLevels = Logger.ErrorLogLevel;
const [width, depth] = process.argv.slice(2).map(Number);
const level = town(width, depth);
const { ground } = survey(havok, level, [{ name: "third-person", source: presetText("third-person") }]);
const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
const run: TownRun = {
  triangles: level.meshes.reduce((sum, { triangles }) => sum + triangles.length / 9, 0),
  cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
  peakBytes: maxRSS * 1024,
  area: ground.area,
};
console.log(JSON.stringify(run));
