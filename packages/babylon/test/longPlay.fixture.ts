// Plays for an hour of game time, and prints the memory in use before and after. It needs --expose-gc.
import { readFileSync } from "node:fs";
import { getHeapCodeStatistics } from "node:v8";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CameraSystem } from "babylon-gameplay-cameras";
import { createRandom } from "../../../test-support/random.js";
import { boxStage } from "../../bench/src/stage.js";

const stage = boxStage(100, "walls");
const { scene, hero, plugin } = stage;
const [shooter, lockOn] = ["shooter", "lock-on"].map((name) => readFileSync(`presets/${name}.json`, "utf8"));
const shake = { rigs: { shake: { duration: 0.4, nodes: [{ type: "Shake" }] } } };
const random = createRandom(1);
const cameras = new CameraSystem(scene, { autoUpdate: false });
const player = cameras.push(shooter, { target: hero });
const recorder = cameras.record({ seconds: 6 });
let [duel, ally, errors, time] = [undefined, undefined, 0, 0];
cameras.onErrorObservable.add(() => errors++);

function play(minutes) {
  for (let frame = 0; frame < minutes * 3600; frame++) {
    stage.moveTo((time += 1 / 60));
    if (frame % 40 === 0) player.set("aiming", random() < 0.5);
    if (frame % 25 === 0) player.fire("shot");
    if (frame % 90 === 0) cameras.impulse({ position: hero.position });
    if (frame % 100 === 0) player.addRig("shake", "global", { asset: shake });
    if (frame % 600 === 100) duel = cameras.push(lockOn, { target: hero, targets: { enemy: new Vector3(1, 0, 1) } });
    if (frame % 600 === 250) duel.remove();
    if (frame % 600 === 300) player.setTarget("target", (ally = CreateBox("ally", {}, scene)));
    if (frame % 600 === 400) player.setTarget("target", (ally.dispose(), hero));
    cameras.look(random(-2, 2), random(-1, 1));
    cameras.update(1 / 60);
  }
}

async function memory() {
  // Babylon lets go of removed observers and new meshes by timers.
  await new Promise((done) => setTimeout(done, 50));
  globalThis.gc();
  globalThis.gc();
  // V8 compiles anew after a full collection, and keeps the old code for a while.
  const code = getHeapCodeStatistics().code_and_metadata_size;
  return { heap: process.memoryUsage().heapUsed - code, havok: plugin._hknp.HEAPU8.length };
}

play(10);
const before = await memory();
for (let part = 0; part < 6; part++) await memory(play(10));
console.log(JSON.stringify({ before, after: await memory(), errors, recorded: recorder.duration }));
