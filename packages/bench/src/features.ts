import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { parseCameraAsset } from "babylon-gameplay-cameras";
import { type Enter, floor, ours, standardNodes } from "./contenders.js";
import { createFadingFrame } from "./fading.js";
import { timeFrames, type Timing } from "./measure.js";
import { frameOf } from "./peers.js";
import { presetText, withoutAvoid } from "./presets.js";
import { figure, printTable, timeCell } from "./report.js";
import { boxStage, meshStage } from "./stage.js";

const CASES = ["open", "walls", "mesh"];

/** For each contender, its time in each of the cases. */
function timeInEachCase(contenders: readonly Enter[]): Timing[][] {
  const columns = [boxStage(1000, "open"), boxStage(1000, "walls"), meshStage()].map((stage) => {
    const times = timeFrames(
      contenders.map((enter) => frameOf(stage, enter)),
      stage.course.lap,
    );
    stage.dispose();
    return times;
  });
  return contenders.map((_, at) => columns.map((times) => times[at]));
}

export function timePresets(): void {
  const names = readdirSync("presets").map((file) => basename(file, ".json"));
  const times = timeInEachCase(names.map((name) => ours(presetText(name))));
  printTable("Presets, in µs a frame", [
    ["", ...CASES],
    ...names.map((name, at) => [name, ...times[at].map(timeCell)]),
  ]);
}

export function timeAvoid(): void {
  const preset = presetText("third-person");
  const [least, whole, without] = timeInEachCase([floor, ours(preset), ours(withoutAvoid(preset))]);
  const overFloor = (times: Timing[]): string[] => times.map(({ typical }, at) => figure(typical / least[at].typical));
  printTable("The third-person preset against the floor", [
    ["", ...CASES],
    ["The floor, µs", ...least.map(timeCell)],
    ["The preset, µs", ...whole.map(timeCell)],
    ["Without Avoid, µs", ...without.map(timeCell)],
    ["The preset, times the floor", ...overFloor(whole)],
    ["Without Avoid, times the floor", ...overFloor(without)],
  ]);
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
  const stage = boxStage(1000, "open");
  const frames = timeFrames(texts.map((text) => frameOf(stage, ours(text))));
  const loads = timeFrames(texts.map((text) => () => parseCameraAsset(text)));
  const rows = counts.map((count, at) => [
    count.toLocaleString("en"),
    timeCell(frames[at]),
    figure(loads[at].typical / 1000),
    figure(loads[at].typical / count),
  ]);
  printTable("Idle rigs under a StateMachine", [["Rigs", "µs a frame", "ms to load", "µs to load each"], ...rows]);
  stage.dispose();
}

export function timeFading(): void {
  const counts = [0, 1000, 10_000];
  const woods = counts.map(createFadingFrame);
  const [none, ...times] = timeFrames(woods.map(({ frame }) => frame));
  const rows = times.map((time, at) => [
    counts[at + 1].toLocaleString("en"),
    figure(time.typical - none.typical),
    timeCell(time),
  ]);
  printTable("Fading, with no obstacle near", [["Obstacles", "µs added to a frame", "µs a frame"], ...rows]);
  for (const wood of woods) wood.dispose();
}
