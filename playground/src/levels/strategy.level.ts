import cameraAsset from "../../../presets/strategy.json?raw";
import { Bystander } from "../character/bystander.js";
import type { Action } from "../controls/action.js";
import { buildHills, heightOfHills } from "../scenery/hills.js";
import type { Point } from "../scenery/levelKit.js";
import { plantTrees } from "../scenery/trees.js";
import type { Level, Stage } from "./level.js";
import { offer, offerTrigger } from "./parameters.js";

const RECENTER: Action = {
  label: "Recentre",
  keys: ["Space"],
  hint: "Space",
  gamepadButton: 0,
  button: "always",
};

/** From the middle of the map to its edges. */
const REACH = 60;

// prettier-ignore
const TOWERS = [
  [0, 0, "coral"], [7, 22, "gold"], [-31, -22, "teal"], [-31, 45, "slate"], [44, 22, "clay"], [45, -40, "chalk"],
  [-REACH, -REACH, "navy"], [-REACH, REACH, "navy"], [REACH, -REACH, "navy"], [REACH, REACH, "navy"],
] as const;

const onGround = (x: number, z: number, depth: number): Point => [x, heightOfHills(x, z) - depth, z];

function buildMap(stage: Stage): void {
  const { kit, cameras } = stage;
  buildHills(kit);
  for (const [x, z, colour] of TOWERS) {
    const tower = kit.pillar("tower", { at: onGround(x, z, 1), height: 4, radius: 1.4, colour });
    // Or the view would ride over it, as it does over a hill.
    cameras.obstacles.set(tower, { arm: "ignore", near: "fade" });
  }
  // The golden angle spreads them evenly.
  const trees = Array.from({ length: 70 }, (_, index) => {
    const [radius, angle] = [9 * Math.sqrt(index + 1), 2.4 * index];
    return onGround(radius * Math.sin(angle), radius * Math.cos(angle), 0.3);
  });
  plantTrees(stage, trees);
}

export default {
  title: "Strategy",
  cameraAsset,
  help: [
    ["Drag, WASD", "Pan"],
    ["Right drag", "Turn"],
    ["Wheel", "Zoom to the cursor"],
  ],
  actions: [RECENTER],
  whyNoSurvey: "Its camera follows no character.",

  start(stage) {
    const { cameras, controls, asset } = stage;
    buildMap(stage);
    const scout = new Bystander(stage, [0, 0, 0], 5, { height: 1.8, suit: "coral" });
    const context = cameras.push(asset, { target: scout.figure.root });
    offer(context, "min", [-REACH, 0, -REACH]);
    offer(context, "max", [REACH, 0, REACH]);

    return {
      context,
      model: scout.figure.root,
      update(dt) {
        if (controls.wasPressed(RECENTER)) offerTrigger(context, "recenter");
        // For the stick on a touch screen. The preset listens to the keys and a pad by itself.
        cameras.move(controls.right, controls.forward);
        scout.update(dt);
      },
    };
  },
} satisfies Level;
