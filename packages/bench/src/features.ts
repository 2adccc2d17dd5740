import { readdirSync, readFileSync } from "node:fs";
import { parseCameraAsset } from "babylon-gameplay-cameras";
import { ours, standardNodes } from "./contenders.js";
import { createFadingFrame } from "./fading.js";
import { timeFrames } from "./measure.js";
import { frameOf } from "./peers.js";
import { figure, printTable } from "./report.js";
import { Stage } from "./stage.js";

export function timePresets(): void {
  const files = readdirSync("presets");
  const stages = [new Stage(1000, "open"), new Stage(1000, "walls")];
  const [open, walls] = stages.map((stage) =>
    timeFrames(files.map((file) => frameOf(stage, ours(readFileSync(`presets/${file}`, "utf8"))))),
  );
  const rows = files.map((file, at) => [file.replace(".json", ""), figure(open[at]), figure(walls[at])]);
  printTable("Presets among 1,000 boxes, in µs a frame", [["", "open", "walls"], ...rows]);
  for (const stage of stages) stage.dispose();
}

function stateMachineOf(count: number): string {
  const names = Array.from({ length: count }, (_, index) => `rig${index}`);
  const stateOf = (rig: string, index: number): object => ({
    rig,
    next: [{ to: names[(index + 1) % count], when: "step > 1" }],
  });
  return JSON.stringify({
    parameters: { step: 0 },
    director: {
      type: "StateMachine",
      states: Object.fromEntries(names.map((name, index) => [name, stateOf(name, index)])),
    },
    rigs: Object.fromEntries(names.map((name) => [name, { nodes: standardNodes }])),
  });
}

export function timeIdleRigs(): void {
  const counts = [10, 100, 1000];
  const texts = counts.map(stateMachineOf);
  const stage = new Stage(1000, "open");
  const frames = timeFrames(texts.map((text) => frameOf(stage, ours(text))));
  const loads = timeFrames(texts.map((text) => () => parseCameraAsset(text)));
  const rows = counts.map((count, at) => [
    count.toLocaleString("en"),
    figure(frames[at]),
    figure(loads[at] / 1000),
    figure(loads[at] / count),
  ]);
  printTable("Idle rigs under a StateMachine", [["Rigs", "µs a frame", "ms to load", "µs to load each"], ...rows]);
  stage.dispose();
}

export function timeFading(): void {
  const counts = [0, 1000, 10_000];
  const woods = counts.map(createFadingFrame);
  const [none, ...times] = timeFrames(woods.map(({ frame }) => frame));
  const rows = times.map((time, at) => [counts[at + 1].toLocaleString("en"), figure(time - none)]);
  printTable("Fading, with no obstacle near", [["Obstacles", "µs added to a frame"], ...rows]);
  for (const wood of woods) wood.dispose();
}
