import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import cameraAsset from "../../../presets/top-down.json?raw";
import { Bystander } from "../character/bystander.js";
import { Character } from "../character/character.js";
import { Intent, JUMP, SPRINT } from "../character/intent.js";
import type { Action } from "../controls/action.js";
import { plantTrees } from "../scenery/trees.js";
import type { Level, Stage } from "./level.js";
import { offer } from "./parameters.js";

const TURN: Action = { label: "Turn view", keys: ["KeyC"], hint: "C", gamepadButton: 3, button: "always" };

// prettier-ignore
const HOUSES = [
  [-8, 6, "clay"], [8, 6, "teal"], [-8, -7, "slate"], [8, -7, "gold"],
  [-17, 6, "gold"], [17, -7, "clay"], [-7, 16, "teal"], [7, -17, "slate"],
] as const;

function buildVillage(stage: Stage): void {
  const { scene, kit, cameras } = stage;
  kit.box("meadow", { at: [0, -1.04, 0], size: [130, 1, 130], colour: "grass" });
  kit.box("street", { at: [0, -0.52, 0], size: [48, 0.5, 4], colour: "sand" });
  kit.box("lane", { at: [0, -0.51, 0], size: [4, 0.5, 48], colour: "sand" });
  kit.pillar("square", { at: [0, -0.5, 0], height: 0.5, radius: 5, colour: "sand" });
  kit.pillar("well", { at: [0, 0, 0], height: 0.6, radius: 1.3, colour: "slate" });
  kit.pillar("water", { at: [0, 0, 0], height: 0.62, radius: 1, colour: "zenith" });

  for (const yaw of [0, 90, 180, 270]) {
    const [x, z] = [Math.sin, Math.cos].map((along) => 24.5 * along((yaw * Math.PI) / 180));
    kit.box("hedge", { at: [x, -0.1, z], size: [50, 1.7, 1], yaw, colour: "leaf" });
  }
  for (const [x, z, colour] of HOUSES) {
    const parts = [
      kit.box("walls", { at: [x, -0.1, z], size: [4.4, 2.5, 3.4], colour: "chalk" }),
      kit.slope("roof", { at: [x, 2.4, z - 1], size: [5, 1.2, 2], colour }),
      kit.slope("roof", { at: [x, 2.4, z + 1], size: [5, 1.2, 2], yaw: 180, colour }),
    ];
    // Under one node, they fade as one.
    const house = new TransformNode("house", scene);
    for (const part of parts) part.parent = house;
    cameras.obstacles.set(house, { arm: "fade" });
  }
  // prettier-ignore
  plantTrees(stage, [[-4, 0, -11], [4, 0, 10], [13, 0, 4], [-14, 0, -5], [16, 0, 14], [-15, 0, -16], [9, 0, 18], [-16, 0, 17]]);
}

export default {
  title: "Top-down",
  cameraAsset,
  help: [
    ["WASD", "Move"],
    ["Wheel", "Zoom"],
  ],
  actions: [JUMP, SPRINT, TURN],

  start(stage) {
    const { cameras, controls, asset } = stage;
    buildVillage(stage);
    const villager = new Bystander(stage, [0, 0, 0], 2, { height: 1.7, suit: "teal" });
    const character = new Character(stage, [0, 0, -3.5]);
    const context = cameras.push(asset, { target: character.target });
    const intent = new Intent();
    let yaw = 0;

    return {
      context,
      character,
      update(dt) {
        if (controls.wasPressed(TURN)) offer(context, "yaw", (yaw += 45));
        character.update(dt, intent.read(controls), cameras.controlYaw);
        villager.update(dt);
      },
    };
  },
} satisfies Level;
