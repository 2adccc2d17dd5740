import cameraAsset from "../../../presets/photo.json?raw";
import thirdPerson from "../../../presets/third-person.json?raw";
import { Bystander } from "../character/bystander.js";
import { Character } from "../character/character.js";
import { Intent, JUMP } from "../character/intent.js";
import { plantTrees } from "../scenery/trees.js";
import { buildYard, YARD_START } from "../scenery/yard.js";
import { PHOTO } from "./interludes.js";
import type { Level } from "./level.js";

export default {
  title: "Photo mode",
  cameraAsset,
  help: [
    ["WASD", "Fly, or walk"],
    ["Q E", "Sink and rise"],
    ["Drag", "Look"],
    ["Wheel", "Zoom"],
  ],
  actions: [PHOTO, JUMP],
  whyNoSurvey: "Its camera flies by itself.",

  start(stage) {
    const { kit, cameras, controls, asset } = stage;
    buildYard(kit);
    // prettier-ignore
    plantTrees(stage, [[-6, 0, -8], [-8, 0, -13], [7, 0, -12]]);
    const bystander = new Bystander(stage, [-6, 0, -8], 1.8, { height: 1.7, suit: "slate" });
    const character = new Character(stage, YARD_START);
    const { target } = character;
    cameras.push(thirdPerson, { target });
    // A picture for the photo mode to start from.
    cameras.update(0);
    // It stays on the stack, over or under the game's camera, so that the editor can always reach it.
    const context = cameras.push(asset, { target, priority: 1, realTime: true });
    cameras.timeScale = 0;
    const intent = new Intent();

    return {
      context,
      character,
      update(dt) {
        if (controls.wasPressed(PHOTO)) context.priority *= -1;
        cameras.timeScale = context.priority > 0 ? 0 : 1;
        // For the stick on a touch screen. The preset listens to the keys and a pad by itself.
        if (context.priority > 0) return cameras.move(controls.right, controls.forward);
        character.update(dt, intent.read(controls), cameras.controlYaw);
        bystander.update(dt);
      },
    };
  },
} satisfies Level;
