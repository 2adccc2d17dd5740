import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { CameraReplay, lintCameraAsset } from "../src/index.js";
import { expectNear, stage } from "./stage.js";

// Every release must open what an earlier one saved. The share links are opened by the playground's tests.
const folder = new URL("../../../fixtures/", import.meta.url);
const named = (pattern) => readdirSync(folder, { recursive: true }).filter((name) => pattern.test(name));
const read = (name) => readFileSync(new URL(name, folder), "utf8");

test.each(named(/asset\.json$/))("%s loads and runs", (name) => {
  const { system, errors } = stage(read(name));
  expect([lintCameraAsset(read(name)), errors]).toEqual([[], []]);
  expectNear([...system.pose.position.asArray(), system.pose.fov], [0, 1.5, -4, 50]);
});

test.each(named(/recording.*\.json$/))("%s opens whole, and replays to its own poses", (name) => {
  const replay = new CameraReplay(read(name));
  expect(replay.frameCount).toBe(JSON.parse(read(name)).frames.length);
  while (replay.step()) {
    const [replayed, recorded] = [replay.pose, replay.recordedPose].map(({ position, rotation, fov }) => [
      ...position.asArray(),
      ...rotation.asArray(),
      fov,
    ]);
    expectNear(replayed, recorded, 8);
  }
  expect(replay.divergedAt).toBeUndefined();
});
