import { readFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { CameraReplay } from "babylon-gameplay-cameras";
import { startPlay } from "./goldens/play.js";

test("a minute of the third-person preset among walls saves in under 1 MB, and replays exactly", () => {
  const preset = readFileSync(new URL("../../../presets/third-person.json", import.meta.url), "utf8");
  const { cameras, step } = startPlay(preset, false);
  const recorder = cameras.record({ seconds: Infinity });
  for (let frame = 0; frame < 3600; frame++) step();
  const text = recorder.save();
  expect(Buffer.byteLength(text)).toBeLessThan(1e6);
  const replay = new CameraReplay(text);
  replay.seek(3599);
  expect([replay.divergedAt, replay.pose.position.asArray()]).toEqual([undefined, cameras.pose.position.asArray()]);
});
