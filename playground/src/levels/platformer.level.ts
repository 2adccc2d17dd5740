import cameraAsset from "../../../presets/platformer.json?raw";
import { Character } from "../character/character.js";
import { Intent, JUMP, SPRINT } from "../character/intent.js";
import { scatterClouds } from "../scenery/clouds.js";
import { Lift } from "../scenery/lift.js";
import { plantTrees } from "../scenery/trees.js";
import { ORBIT_HELP, type Level, type Stage } from "./level.js";

/** The x, top and z of each block in the staircase of jumps. */
// prettier-ignore
const STAIRCASE = [[0, 1.5, 8], [0, 3, 12], [2, 4.5, 16], [0, 6, 20]] as const;
const SUMMIT = 16;
const DROP = 50;

function buildCourse(stage: Stage): void {
  const { kit } = stage;
  kit.box("island", { at: [0, -3, 7], size: [26, 3, 34], colour: "grass" });
  for (const [x, top, z] of STAIRCASE) kit.box("block", { at: [x, 0, z], size: [4, top, 4], colour: "clay" });
  kit.box("terrace", { at: [-9, 0, 14], size: [5, 3, 6], colour: "sand" });
  kit.slope("ramp", { at: [-9, 0, 7], size: [5, 3, 8], colour: "sand" });
  kit.box("ledge", { at: [-4.3, 4, 19], size: [3, 0.4, 3], colour: "gold" });
  kit.box("ledge", { at: [7, 1.1, 4], size: [3, 0.4, 3], colour: "gold" });
  kit.box("ledge", { at: [7.5, 2.6, 8.5], size: [3, 0.4, 3], colour: "gold" });
  kit.box("ledge", { at: [6.5, 4, 13], size: [3, 0.4, 3], colour: "gold" });
  kit.box("summit", { at: [0, SUMMIT - 1, 29.1], size: [8, 1, 6], colour: "teal" });
  kit.box("plank", { at: [0, SUMMIT - 0.3, 35.1], size: [1.6, 0.3, 6], colour: "gold" });
  kit.box("valley", { at: [0, SUMMIT - DROP - 3, 48], size: [40, 3, 44], colour: "grass" });
  kit.pillar("way back", { at: [0, SUMMIT - DROP, 62], height: 0.1, radius: 2, colour: "coral" });
  // prettier-ignore
  plantTrees(stage, [[-6, 0, -3], [10, 0, -2], [10, 0, 19], [-8, SUMMIT - DROP, 56], [9, SUMMIT - DROP, 60]]);
  scatterClouds(kit, { count: 40, distances: [80, 160], heights: [-60, 25], size: 8 });
}

export default {
  title: "Platformer",
  cameraAsset,
  help: [["WASD", "Climb to the lift, and walk the plank"], ...ORBIT_HELP.slice(1)],
  actions: [JUMP, SPRINT],

  start(stage) {
    const { kit, cameras, controls, asset } = stage;
    buildCourse(stage);
    const lift = new Lift(kit, [0, 6, 24.05], SUMMIT - 6);
    const character = new Character(stage, [0, 0, 0]);
    const { motor, position } = character;
    motor.jumpHeight = 2;
    character.outOfWorldHeight = SUMMIT - DROP - 10;
    const intent = new Intent();

    return {
      context: cameras.push(asset, { target: character.target }),
      character,
      clockwork: [lift],
      update(dt) {
        // The lift's body is still where it last was, so the hero walks first and is carried after.
        character.update(dt, intent.read(controls), cameras.controlYaw);
        if (lift.update(dt, position)) motor.carryTo(position);

        if (!motor.grounded || Math.hypot(position.x, position.z - 62) > 2) return;
        character.teleport(character.start);
        cameras.cut();
      },
    };
  },
} satisfies Level;
