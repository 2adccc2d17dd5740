// A user's script in plain Node: plays the recordings that it is given, and one that it makes, and says where each diverges.
import { readFileSync } from "node:fs";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CameraReplay, CameraSystemEvaluator } from "babylon-gameplay-cameras/core";
import preset from "babylon-gameplay-cameras/presets/third-person.json" with { type: "json" };

const system = new CameraSystemEvaluator();
const target = new Vector3();
system.push(preset, { target });
const play = () => {
  for (let frame = 0; frame < 30; frame++) {
    target.x += 0.1;
    system.look(1, 0);
    system.update(1 / 60);
  }
};
play();
const recorder = system.record();
play();

const texts = [recorder.save(), ...process.argv.slice(2).map((path) => readFileSync(path, "utf8"))];
const results = texts.map((text) => {
  const replay = new CameraReplay(text);
  while (replay.step());
  return replay.frame > 0 ? (replay.divergedAt ?? "in step") : "not played";
});
console.log(JSON.stringify(results));
