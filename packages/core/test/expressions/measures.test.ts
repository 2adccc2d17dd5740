import { expect, test } from "@jest/globals";
import { CameraReplay, lintCameraAsset, parseCameraAsset } from "../../src/index.js";
import { Actor, expectNear, issuesOf, move, rigOf, stage } from "../stage.js";

/** Reads up to three expressions, as the camera's offset from the hero. */
function probe(expressions, zones?, options?) {
  const staged = stage({ ...rigOf(move(...(expressions as [string]))), zones }, options);
  const read = (dt = 0) => staged.step(dt).subtract(staged.hero.position).asArray().slice(0, expressions.length);
  return { ...staged, read, readAt: (...place) => (staged.hero.position.fromArray(place), read()) };
}

const DEPTH_AND_DISTANCE = ["depth('hall', 2)", "distance('hall')"];
const BALL = { center: [0, 0, 0], radius: 5 };

test("the main target has a height and a heading", () => {
  const { read } = probe(["target.height", "target.heading"], {}, { hero: new Actor(1, 7, 2).face(-120, 20) });
  expectNear(read(), [7, -120]);
});

test("a named target has a height, a heading and speeds, which are 0 until it is set", () => {
  const enemy = new Actor(0, 3, 0).face(40);
  const place = probe(["height('enemy')", "heading('enemy')"]);
  const speeds = probe(["speed('enemy')", "totalSpeed('enemy')"]);
  expect([place.read(), speeds.read()].flat()).toEqual([0, 0, 0, 0]);
  for (const { player, read } of [place, speeds]) {
    player.setTarget("enemy", enemy);
    read(0.1);
  }
  enemy.position.addInPlaceFromFloats(0.3, 1.2, 0.4);
  expectNear([place.read(0.1), speeds.read(0.1)].flat(), [4.2, 40, 5, 13]);
});

test("`sin` takes degrees, and `sqrt` gives 0 for a negative number", () => {
  const { readAt, errors } = probe(["sin(target.height)", "sqrt(target.height + 6)"]);
  expectNear([readAt(0, 30, 0), readAt(0, -90, 0)].flat(), [0.5, 6, -1, 0]);
  expect(errors).toEqual([]);
});

test.each([
  ["on the floor in the middle", [0, 0, 0], [1, 0]],
  ["sunk into the floor", [0, -0.09, 0], [1, 0]],
  ["under the floor", [0, -0.2, 0], [0, 0.2]],
  ["near a long side", [0, 0, 2.5], [0.25, 0]],
  ["near an end, at the ceiling", [4, 2, 0], [0.5, 0]],
  ["beside it", [0, 1, 7], [0, 4]],
  ["over it", [0, 5, 0], [0, 3]],
  ["off a corner", [8, 14, 7], [0, 13]],
])("a turned box measures a target %s", (_, place, wanted) => {
  const hall = { center: [0, 1, 0], size: [6, 2, 10], yaw: 90 };
  expectNear(probe(DEPTH_AND_DISTANCE, { hall }).readAt(...place), wanted);
});

test("a sphere measures from its surface, and a zone that is not set gives 0", () => {
  const { system, readAt } = probe(DEPTH_AND_DISTANCE);
  expect(readAt(9, 0, 0)).toEqual([0, 0]);
  system.setZone("hall", BALL);
  expectNear([readAt(0, 4, 0), readAt(1, 0, 1), readAt(6, 0, 8)].flat(), [0.5, 0, 1, 0, 0, 5]);
});

test("a depth of no metres is a hard edge", () => {
  const { readAt } = probe(["depth('hall', 0)", "depth('hall', -1)"], { hall: BALL });
  expectNear([readAt(4.9, 0, 0), readAt(5, 0, 0)].flat(), [1, 1, 0, 0]);
});

test("`distance` goes by a target before a zone of the same name", () => {
  expectNear(probe(["distance('hall')"], { hall: BALL }, { targets: { hall: new Actor(2, 0, 0) } }).read(), [2]);
});

test("`depth` takes a name and a number", () => {
  const messageOf = (text) => issuesOf(rigOf(move(text)))[0].message;
  expect(messageOf("depth('hall')")).toContain("takes 2");
  expect(messageOf("depth('hall', 'far')")).toContain("needs a number");
  expect(messageOf("depth(1, 2)")).toContain("needs a string");
});

test.each([undefined, () => NaN])("a game's zone whose signedDistance is %p is reported once", (signedDistance) => {
  const { system, read, errors } = probe([...DEPTH_AND_DISTANCE, "inside('hall') ? 1 : 0"]);
  system.setZone("hall", { contains: () => true, signedDistance });
  expect([read(), read(), read()][2]).toEqual([0, 0, 1]);
  expect(errors.map(({ error }) => error.message)).toEqual([expect.stringMatching(/"hall" needs a signedDistance/)]);
});

test("a replay has the answers of a game's own zone", () => {
  const { system, readAt } = probe(["depth('hall', 2)", "inside('hall') ? 1 : 0", "distance('hall')"]);
  system.setZone("hall", { contains: ({ x }) => x < 0, signedDistance: ({ x }) => x });
  const recorder = system.record();
  for (const x of [3, -1, -4]) readAt(x, 0, 0);
  const replay = new CameraReplay(recorder.save());
  const positions = [0, 1, 2].flatMap(() => (replay.step(), replay.pose.position.asArray()));
  expectNear(positions, [3, 0, 3, -1 + 0.5, 1, 0, -4 + 1, 1, 0]);
});

test("a recording from before zones had a distance replays it as 0", () => {
  const { system, readAt } = probe(["distance('hall')"], { hall: BALL });
  const recorder = system.record();
  readAt(8, 0, 0);
  const xOf = (text) => {
    const replay = new CameraReplay(text);
    replay.step();
    return replay.pose.position.x;
  };
  expect([recorder.save(), recorder.save().replace('"HasNearZones":false,', "")].map(xOf)).toEqual([8 + 3, 8]);
});

test("the linter suspects a zone's name only if the asset has one like it", () => {
  const lint = (text) => lintCameraAsset(parseCameraAsset({ ...rigOf(move(text)), zones: { hall: BALL } }));
  expect(lint("depth('hall', 1) + depth('courtyard', 1)")).toEqual([]);
  for (const text of ["depth('hal', 1)", "inside('Hall') ? 1 : 0"])
    expect(lint(text)).toMatchObject([{ message: expect.stringContaining('Did you mean "hall"?') }]);
});
