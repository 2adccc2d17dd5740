import { execFileSync } from "node:child_process";
import { buildSync } from "esbuild";
import { figure, printTable } from "../report.js";
import type { TownRun } from "./surveyTown.js";

const PROGRAM = "node_modules/.cache/surveyTown.mjs";

function timeTown(title: string, width: number, depth: number): void {
  buildSync({
    entryPoints: ["packages/bench/src/survey/surveyTown.ts"],
    external: ["@babylonjs/*"],
    bundle: true,
    format: "esm",
    platform: "node",
    outfile: PROGRAM,
  });
  const start = performance.now();
  const output = execFileSync(process.execPath, [PROGRAM, String(width), String(depth)], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  const seconds = (performance.now() - start) / 1000;
  const { triangles, cpuSeconds, peakBytes, area }: TownRun = JSON.parse(output);
  printTable(title, [
    ["", "Triangles", "Wall s", "CPU s", "Peak MB", "Ground m²"],
    [`${width} by ${depth} m`, ...[triangles, seconds, cpuSeconds, peakBytes / 1e6, area].map(figure)],
  ]);
}

export const timeSurvey = (): void => timeTown("Surveying a level", 100, 100);
export const timeLargeSurvey = (): void => timeTown("Surveying ten times as much", 250, 400);
