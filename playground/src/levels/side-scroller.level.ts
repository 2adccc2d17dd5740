import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import cameraAsset from "../../../presets/side-scroller.json?raw";
import { Character } from "../character/character.js";
import { Intent, JUMP, SPRINT } from "../character/intent.js";
import { plantTrees } from "../scenery/trees.js";
import type { Level, Stage } from "./level.js";
import { offer } from "./parameters.js";

/** The left end, right end and top of each stretch of ground, and of each ledge. */
// prettier-ignore
const GROUND = [[-30, -9, 4], [-9, 8, 0], [8, 13, 1], [13, 28, 0], [30, 38, 0], [38, 46, 1], [46, 70, 7]] as const;
// prettier-ignore
const LEDGES = [[14, 17, 2.1], [18, 21, 3.1], [22, 25, 4.1], [26.5, 31, 5.1], [32.5, 37, 5.1], [38.5, 44.5, 6.1]] as const;

function buildCourse(stage: Stage): void {
  const { scene, kit } = stage;
  for (const [left, right, top] of GROUND) {
    const x = (left + right) / 2;
    kit.box("earth", { at: [x, -14, 1], size: [right - left, top + 13.7, 5], colour: "clay" });
    kit.box("turf", { at: [x, top - 0.3, 1], size: [right - left, 0.3, 5.1], colour: "leaf" });
  }
  for (const [left, right, top] of LEDGES) {
    kit.box("ledge", { at: [(left + right) / 2, top - 0.2, 0], size: [right - left, 0.2, 2.5], colour: "gold" });
  }
  // prettier-ignore
  plantTrees(stage, [[-5, 0, 2.5], [4, 0, 2.5], [26, 0, 2.5], [34, 0, 2.5], [43, 1, 2.5], [51, 7, 2.5], [-12, 4, 2.5]]);

  // The view looks down a little, so what is far off must stand low to show on the horizon.
  for (let index = 0; index < 14; index++) {
    const shape = { height: 24, diameterTop: 0, diameterBottom: 56, tessellation: 6 };
    const hill = CreateCylinder("hill", shape, scene).convertToFlatShadedMesh();
    const depth = index % 2 ? 60 : 120;
    hill.position.set(9 * index - 35, Math.sin(index * 2.4) - 8 - depth * 0.13, depth);
    hill.rotation.y = index;
    hill.material = kit.material(index % 2 ? "grass" : "slate");
    hill.freezeWorldMatrix();
  }
}

export default {
  title: "Side-scroller",
  cameraAsset,
  help: [["A / D", "Run"]],
  actions: [JUMP, SPRINT],

  start(stage) {
    const { cameras, controls, asset } = stage;
    buildCourse(stage);
    const character = new Character(stage, [0, 0, 0]);
    const context = cameras.push(asset, { target: character.target });
    const intent = new Intent();

    return {
      context,
      character,
      update(dt) {
        intent.read(controls).forward = 0;
        character.update(dt, intent, 0);
        offer(context, "grounded", character.motor.grounded);
      },
    };
  },
} satisfies Level;
