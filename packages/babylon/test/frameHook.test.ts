import "@babylonjs/core/Animations/animatable.js";
import { Animation } from "@babylonjs/core/Animations/animation.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { describe, expect, test } from "@jest/globals";
import {
  addBox,
  assetOf,
  createScene,
  expectNear,
  follow,
  renderFrame,
  viewOf,
} from "../../../test-support/havokScene.js";

const asset = assetOf({ type: "Offset", offset: [0, 2, -5], space: "world" });
const halves = [0, 0.5].map((x) => ({ x, y: 0, width: 0.5, height: 1 }));

const movers = {
  physics: (mesh) => mesh.physicsBody.setLinearVelocity(new Vector3(6, 0, 0)),
  "an animation": (mesh) => {
    mesh.getScene().useConstantAnimationDeltaTime = true;
    Animation.CreateAndStartAnimation("slide", mesh, "position.x", 60, 60, 0, 6);
  },
  "a later observer": (mesh) => mesh.getScene().onBeforeRenderObservable.add(() => (mesh.position.x += 0.1)),
};

describe.each(Object.keys(movers))("a target moved by %s", (mover) => {
  test.each([
    ["itself", 1],
    ["its parent", 1],
    ["itself", 2],
    ["its parent", 2],
  ])("(%s) is at its exact offset in the frame drawn, with %i cameras", (moved, viewCount) => {
    const scene = createScene();
    const mesh = mover === "physics" ? addBox(scene, [0, 0, 0], [1, 1, 1], { mass: 1 }) : CreateBox("mesh", {}, scene);
    const target = moved === "itself" ? mesh : CreateBox("child", {}, scene).setParent(mesh);
    for (const viewport of viewCount === 1 ? [undefined] : halves) follow(scene, { asset, target, viewport });
    movers[mover](mesh);

    const offsets = [];
    scene.onBeforeDrawPhaseObservable.add(() => {
      offsets.push(scene.getViewMatrix().clone().invert().getTranslation().subtract(mesh.position));
    });
    for (let frame = 0; frame < 10; frame++) renderFrame(scene);

    expect(mesh.position.x).toBeGreaterThan(0.5);
    expect(offsets).toHaveLength(10 * viewCount);
    for (const offset of offsets) expectNear(offset, [0, 2, -5]);
  });
});

test("each system updates once a frame, by the engine's frame time", () => {
  const scene = createScene();
  const clock = assetOf({ type: "Offset", offset: ["rig.time", 0, 0], space: "world" });
  const systems = halves.map((viewport) => follow(scene, { asset: clock, viewport }).cameras);
  renderFrame(scene, 0);
  renderFrame(scene, 0.25);
  renderFrame(scene, 0.5);
  for (const cameras of systems) expectNear(cameras.pose.position.x, 0.75);
});

test("without autoUpdate, only update moves the camera", () => {
  const scene = createScene();
  const { cameras } = follow(scene, { asset, autoUpdate: false });
  renderFrame(scene);
  expectNear(viewOf(cameras.camera).position, [0, 0, 0]);
  cameras.update(0);
  expectNear(cameras.camera.globalPosition, [0, 2, -5]);
});
