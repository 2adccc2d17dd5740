import cameraAsset from "../../../examples/third-person.json?raw";
import { Character } from "../character/character.js";
import { AIM, Intent, JUMP, SPRINT } from "../character/intent.js";
import { buildYard, YARD_START } from "../scenery/yard.js";
import { ORBIT_HELP, type Level } from "./level.js";
import { offer } from "./parameters.js";

/** The smallest level: one character and the example asset. */
export default {
  title: "Basic example",
  order: 1,
  cameraAsset,
  help: ORBIT_HELP,
  actions: [JUMP, SPRINT, AIM],

  start(stage) {
    const { kit, cameras, controls, asset } = stage;
    buildYard(kit);
    const character = new Character(stage, YARD_START);
    const context = cameras.push(asset, { target: character.target });
    const intent = new Intent();

    return {
      context,
      character,
      update(dt) {
        character.update(dt, intent.read(controls), cameras.controlYaw);
        offer(context, "aiming", intent.aim);
      },
    };
  },
} satisfies Level;
