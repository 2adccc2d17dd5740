import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { describe, expect, test } from "@jest/globals";
import { parseCameraAsset } from "babylon-gameplay-cameras";
import { addWall, assetOf, createScene, expectNear, follow, onScreen } from "../../../test-support/havokScene.js";

const MEMBERS = [
  { target: "a", radius: 1, weight: 3 },
  { target: "b", radius: 2 },
  { target: "c", radius: 0.5, weight: 0.1 },
];
const DIRECTIONS = [Vector3.Right(), Vector3.Up(), Vector3.Forward()].flatMap((axis) => [axis, axis.negate()]);

function group(fields = {}, { rightHanded = false, width = 1600, height = 900, after = [] } = {}) {
  const scene = createScene({ rightHanded });
  Object.assign(scene.getEngine(), { getRenderWidth: () => width, getRenderHeight: () => height });
  const asset = assetOf(
    { type: "BoomArm", length: fields.fit === "fov" ? 40 : 3, pitch: 0 },
    { type: "Lens", fov: fields.fit === "fov" ? 10 : 60, orthoHeight: fields.fit === "orthoHeight" ? 2 : 0 },
    { type: "GroupFrame", targets: MEMBERS, ...fields },
    ...after,
  );
  const { cameras, context } = follow(scene, { asset });
  const spawn = (name, ...place) => {
    const node = new TransformNode(name, scene);
    node.position.fromArray(place);
    context.setTarget(name, node);
    return node;
  };
  const numbers = ({ position, rotation, fov, orthoHeight } = cameras.pose) => [
    ...position.asArray(),
    ...rotation.asArray(),
    fov,
    orthoHeight,
  ];
  return { scene, cameras, spawn, numbers };
}

describe.each(["distance", "fov", "orthoHeight"])("by %s", (fit) => {
  test.each([
    [false, 1600, 900],
    [true, 1600, 900],
    [false, 900, 1600],
    [true, 900, 1600],
  ])("every member is in frame, and the fit is tight: right-handed %s, %d x %d", (rightHanded, width, height) => {
    const { cameras, spawn } = group({ fit }, { rightHanded, width, height });
    const nodes = MEMBERS.map(({ target }) => spawn(target, 0, 0, 0));
    for (let time = 0; time < 6; time += 0.1) {
      nodes.forEach(({ position }, at) =>
        position.set(14 * Math.sin(time + 2 * at), 5 * Math.sin(2 * time + at), 10 * Math.cos(time * at)),
      );
      cameras.look(7, 0.5);
      cameras.update(0.1);
      const reaches = nodes.flatMap(({ position }, at) =>
        DIRECTIONS.flatMap((way) => onScreen(cameras.camera, position.add(way.scale(MEMBERS[at].radius)))),
      );
      const reach = Math.max(...reaches.map(Math.abs));
      expect(reach).toBeLessThan(0.9001);
      expect(reach).toBeGreaterThan(0.7);
    }
  });

  test("members come, are swapped and go with no jump, and an empty group leaves the pose alone", () => {
    const { cameras, spawn, numbers } = group({ fit });
    cameras.update(0);
    const empty = numbers();
    const nodes = [];
    for (const change of [
      () => nodes.push(spawn("a", 8, 0, 0)),
      () => nodes.push(spawn("b", -12, 3, 5)),
      () => nodes.push(spawn("b", 20, 0, -5)),
      () => nodes[0].dispose(),
      () => nodes[2].dispose(),
    ]) {
      const before = numbers();
      change();
      cameras.update(0.001);
      expectNear(numbers(), before, 0.005);
      cameras.update(10);
      expect(Math.max(...numbers().map((value, at) => Math.abs(value - before[at])))).toBeGreaterThan(0.05);
    }
    expectNear(numbers(), empty);
  });
});

test("weights place the centre, and `max` limits the distance", () => {
  const { cameras, spawn } = group({ max: 10 });
  spawn("a", 0, 0, 0);
  spawn("b", 40, 0, 0);
  cameras.update(0);
  expectNear(cameras.pose.pivot, [10, 0, 0]);
  expectNear(cameras.pose.position, [10, 0, -10]);
});

test("one member just touches the zone's edge", () => {
  const { cameras, spawn } = group({ hardZone: [1, 1] });
  spawn("b", 5, 0, 0);
  cameras.update(0);
  // A radius of 2 m, over the sine of half the fov.
  expectNear(cameras.pose.position, [5, 0, -4]);
});

test("occlusion pulls in toward the group's centre", () => {
  const { scene, cameras, spawn } = group({}, { after: [{ type: "Occlusion" }] });
  addWall(scene);
  spawn("b", 5, 0, 0);
  cameras.update(0);
  expectNear(cameras.pose.position, [5, 0, -1.75], 0.02);
});

test("a group with no members is refused", () => {
  expect(() => parseCameraAsset(assetOf({ type: "GroupFrame", targets: [] }))).toThrow(/targets.*at least 1/is);
});
