import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { expect, test } from "@jest/globals";
import { CameraReplay } from "../../src/index.js";
import { poseOf } from "../game.js";
import { Actor, arm, CUT, expectDirection, expectNear, rigOf, stage } from "../stage.js";

const space = "attached";
const toOgre = { type: "Attach", target: "ogre" };
const ahead = { type: "Offset", offset: [0, 0, 2], space };
/** The hero faces -Z. The ogre faces +X, and leans. */
const cast = () => ({ hero: new Actor().face(180), targets: { ogre: new Actor(10).face(90, 40, 20) } });

test.each([false, true])(
  "each node does as it would by the heading of a main target, right-handed: %s",
  (rightHanded) => {
    const nodes = (space) => [
      { type: "Offset", offset: [1, 2, 3], space },
      { type: "Lag", time: [0.05, 0.2, 0.6], space },
      arm({ yaw: 30, pitch: 20, space }),
    ];
    const { hero, targets } = cast();
    const options = { rightHanded };
    const attached = stage(rigOf(toOgre, ...nodes(space)), { hero, targets, options });
    const main = stage(rigOf(...nodes("heading")), { hero: targets.ogre, options });
    for (let frame = 0; frame < 50; frame++) {
      targets.ogre.face(90 + 3 * frame, 40, 20).position.addInPlaceFromFloats(0.1, 0, 0.05);
      for (const { system } of [attached, main]) system.look(1, 0.2);
      expectNear(attached.step(0.02), main.step(0.02), 9);
      expect(attached.player.getView().yaw).toBeCloseTo(main.player.getView().yaw, 9);
    }
  },
);

test("it is level, and lasts through later turns of the pose", () => {
  const { system } = stage(rigOf(toOgre, { type: "Rotate", yaw: 50 }, ahead), cast());
  expectNear(system.pose.position, [12, 0, 0]);
});

test.each([
  ["no Attach", rigOf(ahead), [0, 0, -2]],
  ["a name that is not set", rigOf({ type: "Attach", target: "nobody" }, ahead), [0, 0, -2]],
  ["a fixed point", rigOf(toOgre, { type: "Attach", position: [5, 0, 0] }, ahead), [5, 0, -2]],
  [
    "an Attach on another layer",
    { rigs: { main: { nodes: [ahead] }, low: { nodes: [toOgre] } }, layers: { base: ["low"] } },
    [10, 0, -2],
  ],
])("with %s, it is the main target's heading", (_, asset, place) => {
  expectNear(stage(asset, cast()).system.pose.position, place);
});

test("each rig of a Mix has its own", () => {
  const mix = { type: "Mix", value: 0.5, path: "straight", rigs: [{ rig: "near" }, { rig: "far" }] };
  const rigs = { main: { nodes: [mix] }, near: { nodes: [ahead] }, far: { nodes: [toOgre, ahead] } };
  expectNear(
    stage({ rigs }, cast()).system.pose.position,
    Vector3.Center(new Vector3(0, 0, -2), new Vector3(12, 0, 0)),
  );
});

test("an arm in it can be aimed in its first frame, and in the first frame of a replay", () => {
  const rigs = { main: { nodes: [arm({ yaw: 20 })] }, shot: { nodes: [toOgre, arm({ space })] } };
  const { system, player, step } = stage({ rigs }, cast());
  player.addRig("shot", "main", { blend: CUT, orientation: "keep" });
  step();
  expectDirection(system, 200);
  const recorder = system.record();
  player.setView({ yaw: -45 });
  step();
  expectDirection(system, -45);
  const replay = new CameraReplay(recorder.save());
  replay.step();
  expect(poseOf(replay)).toEqual(poseOf(system));
});
