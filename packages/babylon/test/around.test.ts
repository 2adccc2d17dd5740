import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { describe, expect, test } from "@jest/globals";
import { addBox, assetOf, createScene, expectNear, follow, standardAsset } from "../../../test-support/havokScene.js";
import { createRandom } from "../../../test-support/random.js";

const FLOOR = [
  [0, -0.5, 0],
  [300, 1, 300],
];
const WALL = [
  [0, 1.5, 0],
  [0.4, 3, 14],
];
const AROUND = { blend: { duration: 2, path: "around" } };

const distanceTo = ([center, size], point) =>
  Math.hypot(...point.asArray().map((value, axis) => Math.max(Math.abs(value - center[axis]) - size[axis] / 2, 0)));

function setUp(boxes, { asset = standardAsset(), from = new Vector3(-4, 0, 2), type, ...options } = {}) {
  const scene = createScene(options);
  for (const [center, size] of boxes) addBox(scene, center, size, { type });
  const { cameras, context } = follow(scene, { asset, target: from });
  cameras.update(0.02);
  const events = [];
  cameras.onCutObservable.add(() => events.push("cut"));
  cameras.onBlendEndedObservable.add(({ outcome }) => events.push(outcome));
  const path = [cameras.pose.position.clone()];
  const play = (seconds, each = () => {}) => {
    for (let frame = 0; frame < seconds * 100; frame++) {
      each();
      cameras.update(0.01);
      path.push(cameras.pose.position.clone());
    }
  };
  const stepsOf = (points) => points.slice(1).map((point, at) => point.subtract(points[at]));
  const largest = (vectors) => Math.max(...vectors.map((vector) => vector.length()));
  const measure = () => ({
    room: Math.min(...path.flatMap((point) => boxes.map((box) => distanceTo(box, point)))),
    step: largest(stepsOf(path)),
    kink: largest(stepsOf(stepsOf(path))),
  });
  return { cameras, context, events, path, play, measure };
}

describe.each([
  ["a box", {}],
  ["a mesh, right-handed", { type: PhysicsShapeType.MESH, rightHanded: true }],
  ["a box, with no Occlusion", { asset: assetOf({ type: "Offset", offset: [0, 1.5, -4] }) }],
])("across a wall 3 m high and 14 m long: %s", (_, options) => {
  test("it flies clear of it, smoothly, and does not cut", () => {
    const { cameras, context, events, play, measure } = setUp([FLOOR, WALL], options);
    context.setTarget("target", new Vector3(4, 0, 2), AROUND);
    play(2.2);
    const { room, step, kink } = measure();
    expect(room).toBeGreaterThan(0.2);
    // No more than 14 m, at twice its mean speed half way.
    expect(step).toBeLessThan(0.14);
    expect(kink).toBeLessThan(0.02);
    expect(events).toEqual(["completed"]);
    expectNear(cameras.pose.position, [4, 1.5, -2]);
  });
});

test("it holds for walls and shots of any place and size", () => {
  for (let seed = 0; seed < 25; seed++) {
    const random = createRandom(seed);
    const wall = [
      [0, 0, 0],
      [random(0.1, 2), random(5, 24), random(8, 30)],
    ];
    const roof =
      seed % 3 === 0
        ? [
            [
              [0, 4, 0],
              [100, 1, 100],
            ],
          ]
        : [];
    const place = (side) => new Vector3(side * random(1.5, 9), 0, random(0, 4));
    const { context, events, play, measure } = setUp([FLOOR, wall, ...roof], { from: place(-1) });
    const other = place(1);
    context.setTarget("target", other, AROUND);
    play(2.2, () => (other.z += seed % 2 ? 0.01 : 0));
    expect([seed, events, measure().room > 0.1, measure().step < 0.5]).toEqual([seed, ["completed"], true, true]);
  }
});

test.each([0.3, 0.8, 1, 1.3])("turning back, or going on to a third, after %d s makes no jump", (seconds) => {
  for (const next of [undefined, new Vector3(-6, 0, 5), new Vector3(7, 0, -1)]) {
    const from = new Vector3(-4, 0, 2);
    const { context, events, play, measure } = setUp([FLOOR, WALL], { from });
    context.setTarget("target", new Vector3(4, 0, 2), AROUND);
    play(seconds);
    context.setTarget("target", next ?? from, AROUND);
    play(2.2);
    expect(measure().room).toBeGreaterThan(0.1);
    expect(measure().step).toBeLessThan(0.2);
    expect(events).not.toContain("cut");
  }
});

test.each([0.3, 0.7, 1, 1.4, 1.8])(
  "a quick blend of any kind that interrupts it after %d s goes on round",
  (seconds) => {
    for (const blend of [{ duration: 0.25 }, { type: "Inertial" }, { path: "straight", freeze: true }]) {
      const { cameras, context, events, play, measure } = setUp([FLOOR, WALL]);
      const target = new Vector3(4, 0, 2);
      context.setTarget("target", target, AROUND);
      play(seconds);
      cameras.push(standardAsset({ length: 1.5 }), { target, blend });
      play(2.2);
      expect(measure().room).toBeGreaterThan(0.1);
      expect(measure().step).toBeLessThan(0.3);
      expect(events).not.toContain("cut");
      expectNear(cameras.pose.position, [4, 1.5, 0.5]);
    }
  },
);

test("with nothing in the way, it is the usual blend", () => {
  const [usual, around] = ["orbit", "around"].map((path) => {
    const game = setUp([FLOOR]);
    game.context.setTarget("target", new Vector3(4, 0, 2), { blend: { duration: 2, path } });
    game.play(2);
    return game.path;
  });
  expect(around).toEqual(usual);
});

test("with no way, it is a cut, reported as one, after a bounded search", () => {
  const { cameras, context, events, path, play } = setUp([
    FLOOR,
    [
      [0, 0, 0],
      [0.4, 500, 500],
    ],
  ]);
  const havok = cameras.collision;
  let casts = 0;
  cameras.collision = {
    castSphere: (...question) => (casts++, havok.castSphere(...question)),
    overlapSphere: (...question) => havok.overlapSphere(...question),
  };
  context.setTarget("target", new Vector3(4, 0, 2), AROUND);
  play(0.01);
  expectNear(path[1], [4, 1.5, -2]);
  expect(events).toContain("cut");
  expect(casts).toBeLessThan(500);
});
