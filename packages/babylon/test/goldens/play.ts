import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { CameraSystem } from "babylon-gameplay-cameras";
import { addBox, createScene } from "../../../../test-support/havokScene.js";
import { createRandom } from "../../../../test-support/random.js";

/** A room with a pillar in each loop of a figure of eight, and a roof over one end. */
function buildRoom(scene) {
  addBox(scene, [2, -0.5, 6], [40, 1, 40]);
  addBox(scene, [-7, 3, 6], [1, 6, 20]);
  addBox(scene, [11, 3, 6], [1, 6, 20], { type: PhysicsShapeType.MESH });
  addBox(scene, [2, 3, 0], [20, 6, 1]);
  addBox(scene, [2, 3, 15], [20, 6, 1], { type: PhysicsShapeType.MESH });
  addBox(scene, [-2, 3, 7], [1, 6, 1]);
  addBox(scene, [6, 3, 7], [0.3, 6, 0.3]);
  addBox(scene, [8, 3.2, 7], [5, 0.4, 14]);
}

/**
 * Plays an asset in that room, with uneven frames, looking, zooming, and each of its switches and triggers in turn.
 * `before(time, game)` is called ahead of each frame. Gives a function that plays one frame.
 */
export function startPlay(asset, rightHanded, before = (_time, _game) => {}) {
  const scene = createScene({ rightHanded });
  buildRoom(scene);
  const [hero, enemy] = ["hero", "enemy"].map((name) => new TransformNode(name, scene));
  enemy.position.set(2, 0, 12);
  const cameras = new CameraSystem(scene, { input: false, autoUpdate: false });
  cameras.onErrorObservable.add(({ error }) => {
    throw error;
  });
  const context = cameras.push(asset, { target: hero });
  const parameters = Object.entries(context.asset.parameters);
  const random = createRandom(7);
  let time = 0;
  let angle = 0;

  const step = () => {
    const dt = random(0.008, 0.03);
    const passes = (moment) => time <= moment && time + dt > moment;
    if (passes(3)) context.setTarget("enemy", enemy);
    if (passes(7.5)) context.setTarget("enemy", null);
    if (passes(2) || passes(9)) cameras.zoom(time < 5 ? 1.4 : 0.5);
    if (passes(11)) cameras.impulse({ position: new Vector3(2, 0, 7), strength: 2 });
    parameters.forEach(([name, { type, default: value }], index) => {
      const start = 4 + index * 0.9;
      if (type === "trigger" && passes(start)) context.fire(name);
      if (type === "boolean") context.set(name, time > start && time < start + 1.5 ? !value : value);
    });
    if (time % 6 < 1.5) cameras.look(110 * dt, 25 * Math.sin(3 * time) * dt);
    time += dt;
    angle += time % 8 < 7 ? 0.6 * dt : 0;
    hero.position.set(
      2 + 7.8 * Math.sin(angle),
      time % 5 < 1 ? 0.5 * Math.sin(Math.PI * (time % 5)) : 0,
      7 + 5.5 * Math.sin(2 * angle),
    );
    hero.rotation.y = Math.atan2(7.8 * Math.cos(angle), 11 * Math.cos(2 * angle));
    before(time, { cameras, context, hero, enemy });
    cameras.update(dt);
  };
  return { cameras, context, step };
}
