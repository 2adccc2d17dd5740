import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "@jest/globals";
import { CameraReplay, lintCameraAsset } from "../src/index.js";
import { expectNear, stage } from "./stage.js";

// Every release must open what an earlier one saved. The share links are opened by the playground's tests.
const folder = new URL("../../../fixtures/", import.meta.url);

describe.each(readdirSync(folder))("the files of %s", (version) => {
  const read = (name) => readFileSync(new URL(`${version}/${name}`, folder), "utf8");

  test("the asset loads and runs", () => {
    const { system, errors } = stage(read("asset.json"));
    expect([lintCameraAsset(read("asset.json")), errors]).toEqual([[], []]);
    expectNear([...system.pose.position.asArray(), system.pose.fov], [0, 1.5, -4, 50]);
  });

  const recordings = readdirSync(new URL(version, folder), { recursive: true }).filter((name) =>
    /^recording.*json$/.test(name),
  );

  test.each(recordings)("%s opens whole, and replays to its own poses", (name) => {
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
});
