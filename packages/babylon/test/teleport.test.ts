import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { expect, test } from "@jest/globals";
import {
  addWall,
  armLength,
  createScene,
  expectNear,
  follow,
  renderFrame,
  standardAsset,
} from "../../../test-support/havokScene.js";

/** Zoomed to 6 m, and one frame into easing back from a wall that has gone. */
function recovering() {
  const scene = createScene();
  const wall = addWall(scene);
  const asset = standardAsset({}, { type: "Lens", fov: "60 + target.speed" });
  asset.rigs.main.nodes.unshift({ type: "Lag", time: 0.2 });
  asset.rigs.other = { nodes: [...asset.rigs.main.nodes] };
  const { cameras, context, target } = follow(scene, { asset });
  renderFrame(scene);
  context.addRig("other", "main");
  renderFrame(scene);
  context.setView({ length: 6 });
  renderFrame(scene);
  wall.dispose();
  target.position.x = 0.1;
  renderFrame(scene);
  expect(armLength(cameras)).toBeLessThan(2.2);
  expect(cameras.weight("other")).toBeLessThan(1);
  return { scene, cameras, target };
}

test("a cut after a teleport drops lag, recovery and the blend, and keeps the zoom", () => {
  const { scene, cameras, target } = recovering();
  target.position.x = 1000;
  cameras.cut();
  for (let frame = 0; frame < 2; frame++) {
    renderFrame(scene);
    expectNear(cameras.pose.position, [1000, 1.5, -6]);
    expectNear(cameras.pose.fov, 60);
  }
});

test("a warp carries lag, recovery and the blend along", () => {
  const [warped, plain] = [recovering(), recovering()];
  const delta = new Vector3(1000, 0, 0);
  warped.target.position.addInPlace(delta);
  warped.cameras.warp(delta);
  for (let frame = 0; frame < 40; frame++) {
    renderFrame(warped.scene);
    renderFrame(plain.scene);
    expectNear(warped.cameras.pose.position.subtract(delta), plain.cameras.pose.position);
  }
});
