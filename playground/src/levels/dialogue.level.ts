import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import cameraAsset from "../../../presets/dialogue.json?raw";
import walkingAsset from "../../../presets/third-person.json?raw";
import { Character } from "../character/character.js";
import { EYES, Figure, STANDARD_BUILD } from "../character/figure.js";
import { Intent } from "../character/intent.js";
import type { Action } from "../controls/action.js";
import type { LevelKit } from "../scenery/levelKit.js";
import { ORBIT_HELP, type Level } from "./level.js";
import { offer } from "./parameters.js";

const TALK: Action = { label: "Talk or leave", keys: ["KeyE"], hint: "E", gamepadButton: 2, button: "always" };
const NEXT: Action = { label: "Next shot", keys: ["KeyQ"], hint: "Q", gamepadButton: 0, button: "always" };

const SPEAKERS = ["partner", "target", "both"];

/** A giant and a child in the open, one in a corridor, and one in the corner of a booth. */
const PEOPLE = [
  { at: [0, 0, 2], height: 2.5, suit: "navy" },
  { at: [5, 0, 1], height: 1.2, suit: "leaf" },
  { at: [-6, 0, 4], height: 1.8, suit: "teal" },
  { at: [6.8, 0, 8.4], height: 1.7, suit: "slate" },
] as const;

function buildSquare(kit: LevelKit): void {
  kit.landscape();
  kit.box("floor", { at: [0, -1, 0], size: [40, 1, 40], colour: "sand" });
  for (const x of [-7.2, -4.8]) kit.box("corridor", { at: [x, 0, 4], size: [0.4, 3, 9], colour: "clay" });
  for (const x of [4, 8]) kit.box("booth", { at: [x, 0, 7.2], size: [0.4, 3, 4], colour: "chalk" });
  kit.box("booth", { at: [6, 0, 9.2], size: [4.4, 3, 0.4], colour: "chalk" });
  for (const x of [-2, 2]) kit.pillar("pillar", { at: [x, 0, 12], height: 4, radius: 0.5, colour: "gold" });
}

export default {
  title: "Dialogue",
  cameraAsset,
  help: ORBIT_HELP,
  actions: [TALK, NEXT],
  whyNoSurvey: "Its camera frames two who stand and talk.",

  start(stage) {
    const { kit, cameras, controls, asset } = stage;
    buildSquare(kit);
    const people = PEOPLE.map((person) => {
      const figure = new Figure(kit, person);
      figure.root.position.fromArray(person.at);
      return { root: figure.root, eyes: EYES * person.height };
    });
    const character = new Character(stage, [0, 0, 0]);
    // In the corridor the camera is just past the shoulder, where the hero would otherwise have faded.
    cameras.obstacles.set(character.figure.root, { near: "fade", fadeStart: 0.3, fadeEnd: 0.1 });
    const intent = new Intent();
    const walking = cameras.push(walkingAsset, { target: character.target });
    // It stays on the stack, under the walking camera between talks, so that the editor always has it.
    const context = cameras.push(asset, { target: character.target });
    offer(context, "height", EYES * STANDARD_BUILD.height);
    let shot = 0;
    let isTalking = true;

    const distanceTo = ({ root }: (typeof people)[number]): number =>
      Vector3.Distance(root.position, character.position);
    const talk = (): void => {
      const nearest = people.reduce((best, person) => (distanceTo(person) < distanceTo(best) ? person : best));
      context.setTarget("partner", nearest.root);
      offer(context, "partnerHeight", nearest.eyes);
      offer(context, "speaker", SPEAKERS[(shot = 0)]);
      context.activate();
      character.turnToward(nearest.root.position);
    };
    talk();

    return {
      context,
      character,
      update(dt) {
        if (controls.wasPressed(TALK)) {
          isTalking = !isTalking;
          if (isTalking) talk();
          else walking.activate();
        }
        if (controls.wasPressed(NEXT)) offer(context, "speaker", SPEAKERS[++shot % SPEAKERS.length]);
        character.update(dt, intent.read(controls), cameras.controlYaw);
        for (const { root } of people) {
          root.rotation.y = Math.atan2(character.position.x - root.position.x, character.position.z - root.position.z);
        }
      },
    };
  },
} satisfies Level;
