import { readFileSync } from "node:fs";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { describe, expect, jest, test } from "@jest/globals";
import { addBox, assetOf, createScene, expectNear, follow } from "../../../test-support/havokScene.js";

const preset = (name) => readFileSync(new URL(`../../../presets/${name}.json`, import.meta.url), "utf8");
const rig = (offset, ...first) =>
  assetOf(...first, { type: "Offset", offset }, { type: "BoomArm", length: 3, pitch: 0 }, { type: "Occlusion" });

describe.each([
  ["boxes", PhysicsShapeType.BOX],
  ["triangle meshes", PhysicsShapeType.MESH],
])("among %s", (_, type) => {
  /** The floor is at y = 0. `walk` goes along +Z at 3 m/s. */
  function start(asset, boxes, place = [0, 0, 0]) {
    const scene = createScene();
    addBox(scene, [0, -0.5, 0], [100, 1, 100], { type });
    const bodies = boxes.map(([center, size]) => addBox(scene, center, size, { type }));
    const target = Vector3.FromArray(place);
    const { cameras, context } = follow(scene, { asset, target, autoUpdate: false });
    cameras.update(0);
    const walk = (metres, each = () => {}) => {
      for (let step = 0; step < metres * 20; step++) {
        target.z += 0.05;
        cameras.update(1 / 60);
        each();
      }
    };
    return { scene, cameras, context, pose: cameras.pose, target, bodies, walk };
  }

  /** 1 m high and wide, from z = 2 to z = 22. */
  const duct = [
    [
      [0, 1.05, 12],
      [1.2, 0.1, 20],
    ],
    [
      [-0.55, 0.5, 12],
      [0.1, 1, 20],
    ],
    [
      [0.55, 0.5, 12],
      [0.1, 1, 20],
    ],
  ];

  test.each(["third-person", "shooter", "lock-on", "first-person", "vehicle"])("%s stays in a duct", (name) => {
    const { pose, target, walk } = start(preset(name), duct);
    walk(20, () => {
      if (target.z > 2) expect(pose.focus.y).toBeLessThan(1);
      if (pose.position.z < 2.5) return;
      expect(pose.position.y).toBeLessThan(1);
      expect(Math.abs(pose.position.x)).toBeLessThan(0.5);
    });
    expect(pose.position.z).toBeGreaterThan(10);
  });

  test("past the duct, the focus eases back up", () => {
    const { cameras, pose, target } = start(rig([0, 1.6, 0]), duct, [0, 0, 12]);
    expectNear(pose.focus, [0, 0.97, 12], 0.005);
    target.z = 30;
    for (let frame = 1; frame <= 60; frame++) {
      cameras.update(1 / 60);
      expectNear(pose.focus.y, 1.6 - 0.63 * Math.exp(-frame / 60 / 0.3), 0.005);
    }
  });

  test("an offset to the side stops at a thin wall", () => {
    const { pose, target, walk } = start(rig([0.6, 1.6, 0]), [
      [
        [0.4, 2, 12],
        [0.1, 4, 20],
      ],
    ]);
    walk(10, () => target.z > 2 && expect(pose.pivot.x).toBeLessThan(0.35));
    expectNear(pose.position, [0.1, 1.6, 7], 0.02);
  });

  test.each([
    [
      "a lintel just above the focus",
      [
        [0, 2.5, 3],
        [6, 1.2, 0.3],
      ],
      0,
      1.6,
    ],
    [
      "that lintel, with the origin at the capsule's centre",
      [
        [0, 2.5, 3],
        [6, 1.2, 0.3],
      ],
      0.9,
      0.7,
    ],
    [
      "that lintel, with the origin sunk in the floor",
      [
        [0, 2.5, 3],
        [6, 1.2, 0.3],
      ],
      -0.1,
      1.7,
    ],
    [
      "a branch across the way, below the focus",
      [
        [0, 1.1, 3],
        [6, 0.2, 0.4],
      ],
      0,
      1.6,
    ],
    [
      "a branch along the way",
      [
        [0, 1.1, 3],
        [0.3, 0.2, 4],
      ],
      0,
      1.6,
    ],
    [
      "the top of a bush that the target wades through",
      [
        [0, 0.5, 3],
        [2, 1, 2],
      ],
      0,
      1.6,
    ],
  ])("the camera does not bob for %s", (_, box, origin, height) => {
    const { pose, target, walk } = start(rig([0, height, 0]), [box], [0, origin, 0]);
    walk(8, () => expectNear(pose.position, [0, 1.6, target.z - 3], 1e-9));
  });

  test("a roof that comes over a still target is noticed within 0.1 s", () => {
    const { scene, cameras, pose } = start(rig([0, 1.6, 0]), []);
    addBox(scene, [0, 1.05, 0], [20, 0.1, 20], { type });
    for (let frame = 0; frame < 7; frame++) cameras.update(1 / 60);
    expectNear(pose.position, [0, 0.75, -3], 0.02);
  });

  test("the neck starts where Attach put the pose", () => {
    const { pose } = start(rig([0, 1.6, 0], { type: "Attach", position: [0, 2, 12] }), duct, [0, 0, 12]);
    expectNear(pose.position, [0, 3.6, 9]);
  });

  test("in the open, the neck costs one query in 0.1 s", () => {
    const { cameras, walk } = start(rig([0, 1.6, 0]), []);
    const spies = ["castSphere", "overlapSphere"].map((name) => jest.spyOn(cameras.collision, name));
    walk(3);
    const [casts, overlaps] = spies.map(({ mock }) => mock.calls.length);
    // The arm takes one of each in every frame.
    expect(casts).toBe(60);
    expect(overlaps).toBeLessThanOrEqual(70);
  });
});
