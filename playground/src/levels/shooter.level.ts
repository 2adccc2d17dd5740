import "@babylonjs/core/Culling/ray.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import cameraAsset from "../../../presets/shooter.json?raw";
import { Character } from "../character/character.js";
import { easeShare } from "../character/ease.js";
import { AIM, Intent } from "../character/intent.js";
import type { Action } from "../controls/action.js";
import { Range, RANGE_START } from "../scenery/range.js";
import type { Level } from "./level.js";
import { offer, offerTrigger } from "./parameters.js";

const FIRE: Action = { label: "Fire", keys: ["Space"], hint: "Space / locked click", gamepadButton: 7 };
const SCOPE: Action = { label: "Scope", keys: ["KeyE"], hint: "E", gamepadButton: 11 };
const CROUCH: Action = { label: "Crouch", keys: ["KeyC"], hint: "C", gamepadButton: 1 };
const SWAP: Action = { label: "Swap", keys: ["KeyQ"], hint: "Q", gamepadButton: 4 };

const SHOT_INTERVAL = 0.14;
const CROUCHED_SCALE = 0.7;
const CROUCH_TIME = 0.1;

const isSolid = (mesh: AbstractMesh): boolean => Boolean(mesh.physicsBody);

export default {
  title: "Shooter",
  cameraAsset,
  help: [
    ["WASD", "Move"],
    ["Drag", "Look"],
  ],
  actions: [FIRE, AIM, SCOPE, CROUCH, SWAP],

  start(stage) {
    const { scene, cameras, controls, asset } = stage;
    const range = new Range(stage);
    const character = new Character(stage, RANGE_START);
    const context = cameras.push(asset, { target: character.target, targets: { enemies: range.plates } });
    const intent = new Intent();
    let isScoped = false;
    let isCrouched = false;
    let side = 1;
    let sinceShot = Infinity;

    // With a free pointer the left button drags the view, so it fires only under pointer lock.
    scene.onPointerObservable.add(({ event }) => {
      controls.hold(FIRE, "mouse", Boolean(document.pointerLockElement) && (event.buttons & 1) === 1);
    });

    const shoot = (): void => {
      sinceShot = 0;
      offerTrigger(context, "shot");
      const pick = scene.pickWithRay(cameras.aimRay, isSolid);
      if (pick?.pickedMesh && pick.pickedPoint) range.strike(pick.pickedMesh, pick.pickedPoint);
    };

    return {
      context,
      character,
      crosshair: () => 1,

      update(dt) {
        if (controls.wasPressed(SCOPE)) isScoped = !isScoped;
        if (controls.wasPressed(CROUCH)) isCrouched = !isCrouched;
        if (controls.wasPressed(SWAP)) side = -side;
        sinceShot += dt;
        if (controls.wasPressed(FIRE) || (controls.isHeld(FIRE) && sinceShot >= SHOT_INTERVAL)) shoot();

        intent.read(controls);
        offer(context, "aiming", intent.aim);
        offer(context, "scoped", isScoped);
        offer(context, "crouch", Number(isCrouched));
        offer(context, "side", side);
        offer(context, "enemyHeight", 0);

        // The character faces where it shoots, also from the hip.
        intent.aim ||= isScoped || sinceShot < 3 * SHOT_INTERVAL;
        character.update(dt, intent, cameras.controlYaw);
        const { scaling } = character.figure.root;
        scaling.y += ((isCrouched ? CROUCHED_SCALE : 1) - scaling.y) * easeShare(dt, CROUCH_TIME);
        range.update(dt);
      },
    };
  },
} satisfies Level;
