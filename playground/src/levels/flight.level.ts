import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import cameraAsset from "../../../presets/flight.json?raw";
import { Aircraft, SPEEDS } from "../aircraft/aircraft.js";
import { JUMP, SPRINT } from "../character/intent.js";
import type { Action } from "../controls/action.js";
import { castAtScenery } from "../physics.js";
import { buildIslands, RING_RADIUS } from "../scenery/islands.js";
import type { Point } from "../scenery/levelKit.js";
import type { Level } from "./level.js";

const FASTER: Action = { ...SPRINT, label: "Faster" };
const SLOWER: Action = { ...JUMP, label: "Slower" };
const START: Point = [0, 40, -190];
/** Farther out than this there is nothing to see. */
const RANGE = 1100;

export default {
  title: "Flight",
  cameraAsset,
  help: [
    ["W / S", "Dive, climb and loop"],
    ["A / D", "Roll, and bank to turn"],
    ["Drag", "Look around"],
    ["Wheel", "Zoom"],
  ],
  actions: [FASTER, SLOWER],
  whyNoSurvey: "The survey's players walk, and an aircraft keeps to no ground.",

  start({ scene, kit, cameras, controls, asset }) {
    const rings = buildIslands(kit);
    const passed = kit.material("leaf");
    const aircraft = new Aircraft(kit);
    const { position } = aircraft.root;
    aircraft.launch(START);
    cameras.obstacles.set(aircraft.root, { near: "fade" });

    return {
      context: cameras.push(asset, { target: aircraft.root }),
      model: aircraft.root,
      update(dt) {
        const speed = controls.isHeld(SLOWER) ? SPEEDS.slow : controls.isHeld(FASTER) ? SPEEDS.fast : SPEEDS.cruise;
        aircraft.update(dt, controls, speed);
        for (let index = 0; index < rings.length; index++) {
          if (Vector3.Distance(position, rings[index].position) < RING_RADIUS) rings[index].material = passed;
        }
        const hasCrashed = position.y < 0 || castAtScenery(scene, position, aircraft.step);
        if (!hasCrashed && position.length() < RANGE) return;
        aircraft.launch(START);
        cameras.cut();
      },
    };
  },
} satisfies Level;
