import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import "@babylonjs/core/Meshes/instancedMesh.js";
import { Scene } from "@babylonjs/core/scene.js";
import { CameraSystem } from "babylon-gameplay-cameras";

const SPACING = 4;
const CLEARING = 12;

/** One frame of a camera in a clearing, in a wood of `count` things that fade. With 0, what it costs without fading. */
export function createFadingFrame(count: number): { frame(): void; dispose(): void } {
  const scene = new Scene(new NullEngine());
  const cameras = new CameraSystem(scene, { autoUpdate: false, collision: false });
  const tree = CreateBox("tree", { height: 4 }, scene);
  const side = Math.ceil(Math.sqrt(count + 4 * (CLEARING / SPACING) ** 2)) + 1;
  for (let index = 0, planted = 0; planted < count; index++) {
    const place = new Vector3((index % side) - side / 2, 0, Math.floor(index / side) - side / 2).scale(SPACING);
    if (place.length() < CLEARING) continue;
    const copy = Object.assign(tree.createInstance("tree"), { position: place });
    cameras.obstacles.set(copy, { arm: "fade", near: "fade" });
    planted++;
  }
  const target = new Vector3();
  cameras.push({ rigs: { follow: { nodes: [{ type: "BoomArm" }] } } }, { target });
  let time = 0;
  return {
    frame(): void {
      time += 1 / 60;
      target.set(3 * Math.sin(time), 1.5, 3 * Math.cos(time));
      cameras.look(1, 0);
      cameras.update(1 / 60);
    },
    dispose: () => scene.getEngine().dispose(),
  };
}
