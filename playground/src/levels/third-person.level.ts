import type { CameraAsset } from "babylon-gameplay-cameras";
import cameraAsset from "../../../presets/third-person.json?raw";
import { Bystander } from "../character/bystander.js";
import { Character } from "../character/character.js";
import { AIM, Intent, JUMP, SPRINT } from "../character/intent.js";
import type { Action } from "../controls/action.js";
import { plantTrees } from "../scenery/trees.js";
import { buildYard, YARD_START } from "../scenery/yard.js";
import { Interludes, PHOTO, TALK } from "./interludes.js";
import { ORBIT_HELP, type Level } from "./level.js";
import { offer } from "./parameters.js";

const SWITCH: Action = { label: "Switch", keys: ["KeyC"], hint: "C", gamepadButton: 3, button: "always" };

/** `focusHeight` is over the arm's length: at the head from close by, and at the chest from afar. */
// prettier-ignore
const HEROES = [
  { at: YARD_START, height: 1.8, suit: "coral", focusHeight: [[1.5, 1.7], [4, 1.5], [8, 1.3]] },
  { at: [2.5, 0, -8], height: 1.1, suit: "teal", focusHeight: [[1.5, 1.05], [4, 0.85], [8, 0.8]] },
] as const;

export default {
  title: "Third person",
  order: 0,
  cameraAsset,
  help: ORBIT_HELP,
  actions: [JUMP, SPRINT, AIM, SWITCH, TALK, PHOTO],

  start(stage) {
    const { kit, cameras, controls, asset } = stage;
    buildYard(kit);
    // prettier-ignore
    plantTrees(stage, [[-6, 0, -8], [-8, 0, -13], [7, 0, -12], [14, 0, -4], [-14, 0, 5], [-12, 0, 14], [0, 0, 15]]);
    const bystanders = [
      new Bystander(stage, [-6, 0, -8], 1.8, { height: 1.7, suit: "slate" }),
      new Bystander(stage, [0, 0, 0], 1.8, { height: 1.85, suit: "gold" }),
      new Bystander(stage, [7, 0, -12], 2.2, { height: 1.6, suit: "grass" }),
    ];

    // A context for each hero. With one for both, the new hero's curve would also move the rig that is blending out.
    const characters = HEROES.map((hero) => new Character(stage, hero.at, hero));
    const contexts = characters.map(({ target }) => cameras.push(asset, { target }));
    // On the disc at the foot of the slope, the view is drawn to a beacon on the terrace.
    const beacon = kit.pillar("beacon", { at: [12.5, 2.5, 6], height: 4, radius: 0.3, colour: "coral" });
    kit.pillar("disc", { at: [9, 0, -6.5], height: 0.01, radius: 2.5, colour: "coral" });
    cameras.setZone("hint", { center: [9, 0, -6.5], radius: 3.5 });
    for (const context of contexts) context.setTarget("hint", beacon);
    let active = 0;
    contexts[active].activate();

    let furnished: CameraAsset | undefined;
    const offerCurves = (): void => {
      furnished = contexts[0].asset;
      contexts.forEach((context, index) => offer(context, "focusHeight", HEROES[index].focusHeight));
    };
    offerCurves();

    const interludes = new Interludes(stage);
    const intent = new Intent();
    const rest = new Intent();
    return {
      contexts,
      actors: characters.map(({ figure }) => figure.root),
      get context() {
        return contexts[active];
      },
      get character() {
        return characters[active];
      },

      update(dt) {
        if (furnished !== contexts[0].asset) offerCurves();
        interludes.update(
          dt,
          [active, 1 - active].map((index) => [characters[index], HEROES[index].height]),
        );
        if (interludes.isPaused) return;
        if (controls.wasPressed(SWITCH) && !interludes.isTalking) {
          active = (active + 1) % contexts.length;
          contexts[active].activate();
        }
        intent.read(controls);
        for (let index = 0; index < characters.length; index++) {
          const own = index === active && !interludes.isTalking ? intent : rest;
          characters[index].update(dt, own, cameras.controlYaw);
          offer(contexts[index], "aiming", own.aim);
        }
        for (let index = 0; index < bystanders.length; index++) bystanders[index].update(dt);
      },
    };
  },
} satisfies Level;
