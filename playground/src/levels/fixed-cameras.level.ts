import { type CameraContext, parseCameraAsset } from "babylon-gameplay-cameras";
import cameraAsset from "../../../presets/fixed-cameras.json?raw";
import { Character } from "../character/character.js";
import { Intent, SPRINT } from "../character/intent.js";
import type { Action } from "../controls/action.js";
import { buildMansion, fallNight, MANSION_START } from "../scenery/mansion.js";
import type { Level } from "./level.js";

const CUTSCENE: Action = { label: "Cutscene", keys: ["KeyC"], hint: "C", gamepadButton: 3, button: "always" };
const SHOT_TIME = 2;

/** Three shots: down the gallery, up to the idol in the study, and back to the hero. */
// prettier-ignore
const FILM = {
  director: { type: "Sequence", shots: ["gallery", "idol", "hero"].map((rig) => ({ rig, duration: SHOT_TIME })) },
  transitions: [{ blend: { type: "Cut" } }],
  rigs: {
    gallery: { nodes: [
      { type: "Spline", points: [[2, 1.2, 12.4], [7, 1.4, 11.7], [12, 1.7, 12.2]], value: `rig.time / ${SHOT_TIME}` },
    ] },
    idol: { nodes: [
      { type: "Attach", position: [12.4, 1.35, 9] },
      { type: "BoomArm", space: "camera", input: false, yaw: "-60 + 8 * rig.time", pitch: 10, length: "3 - 0.6 * rig.time" },
      { type: "Lens", fov: 40 },
    ] },
    hero: { nodes: [
      { type: "Offset", offset: [0, 1.5, 0] },
      { type: "BoomArm", input: false, yaw: "150 + 10 * rig.time", pitch: 0, length: 2.2 },
      { type: "Lens", fov: 40 },
      { type: "Occlusion" },
    ] },
  },
};

export default {
  title: "Fixed cameras",
  cameraAsset,
  help: [["WASD", "Move"]],
  actions: [SPRINT, CUTSCENE],

  start(stage) {
    const { scene, kit, cameras, controls, asset } = stage;
    buildMansion(kit);
    const character = new Character(stage, MANSION_START);
    fallNight(scene, character.figure.root);
    const { target } = character;
    const context = cameras.push(asset, { target });
    const film = parseCameraAsset(FILM);
    const [intent, rest] = [new Intent(), new Intent()];
    let cutscene: CameraContext | undefined;
    let timeLeft = 0;

    return {
      context,
      character,
      update(dt) {
        const wasPressed = controls.wasPressed(CUTSCENE);
        timeLeft -= dt;
        if (cutscene && (wasPressed || timeLeft <= 0)) {
          cutscene.remove({ blend: { type: "Cut" } });
          cutscene = undefined;
        } else if (wasPressed) {
          cutscene = cameras.push(film, { target });
          timeLeft = SHOT_TIME * FILM.director.shots.length;
        }
        const own = cutscene ? rest : intent.read(controls);
        cameras.keepSteering = own.right !== 0 || own.forward !== 0;
        character.update(dt, own, cameras.controlYaw);
      },
    };
  },
} satisfies Level;
