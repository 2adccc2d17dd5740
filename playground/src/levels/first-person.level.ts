import cameraAsset from "../../../presets/first-person.json?raw";
import { Bystander } from "../character/bystander.js";
import { Character } from "../character/character.js";
import { Intent, JUMP, SPRINT } from "../character/intent.js";
import type { Action } from "../controls/action.js";
import { buildYard, YARD_START } from "../scenery/yard.js";
import type { Level } from "./level.js";
import { offer, offerTrigger } from "./parameters.js";

const CROUCH: Action = { label: "Crouch", keys: ["KeyC"], hint: "C", gamepadButton: 2, latches: true };
/** A shorter time in the air is only a step down. */
const FALL_TIME = 0.25;

export default {
  title: "First person",
  cameraAsset,
  help: [
    ["WASD", "Move"],
    ["Click", "Look with the mouse"],
    ["Esc", "Free the mouse"],
  ],
  actions: [JUMP, SPRINT, CROUCH],

  start(stage) {
    const { kit, cameras, controls, asset } = stage;
    buildYard(kit);
    const bystander = new Bystander(stage, [0, 0, 0], 1.8, { height: 1.85, suit: "gold" });
    const character = new Character(stage, YARD_START);
    const { root } = character.figure;
    // No camera draws a mesh that is on no layer, but it still casts its shadow.
    for (const mesh of root.getChildMeshes()) mesh.layerMask = 0;
    cameras.obstacles.set(root, { near: "none" });
    cameras.input.pointerLock = true;

    const context = cameras.push(asset, { target: character.target });
    const intent = new Intent();
    let airTime = 0;

    return {
      context,
      character,
      crosshair: () => 0.6,
      update(dt) {
        const crouching = controls.isHeld(CROUCH);
        // Aiming is the character's slow walk.
        intent.read(controls).aim = crouching;
        character.update(dt, intent, cameras.controlYaw);
        root.rotation.y = (cameras.controlYaw * Math.PI) / 180;
        bystander.update(dt);

        const { grounded } = character.motor;
        if (grounded && airTime > FALL_TIME) offerTrigger(context, "landed");
        airTime = grounded ? 0 : airTime + dt;
        offer(context, "grounded", grounded);
        offer(context, "crouching", crouching);
      },
    };
  },
} satisfies Level;
