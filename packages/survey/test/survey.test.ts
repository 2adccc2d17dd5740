import { readFileSync } from "node:fs";
import { describe, expect, test } from "@jest/globals";
import { CameraReplay } from "babylon-gameplay-cameras";
import { createGlb } from "../../../test-support/glb.js";
import { havok } from "../../../test-support/havokScene.js";
import { readLevel } from "../../level/src/index.js";
import { sources } from "../../level/test/files.js";
import { survey, SurveyError } from "../src/index.js";

/** A box by its ranges in the scene, whose x is the file's mirrored. */
const box = (name, [x0, x1], [y0, y1], [z0, z1], more = {}) => ({
  name,
  translation: [-(x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2],
  scale: [x1 - x0, y1 - y0, z1 - z0],
  ...more,
});
const floor = box("floor", [-6, 6], [-1, 0], [-6, 6]);
const rigOf = (...nodes) => ({ rigs: { main: { nodes } } });
const head = { type: "Offset", offset: [0, 1.6, 0] };
const unguarded = rigOf(head, { type: "BoomArm" });
const springArm = rigOf(head, { type: "BoomArm" }, { type: "Occlusion" });
const shot = (position, ...nodes) => ({ nodes: [head, { type: "Attach", position }, ...nodes] });
const lookAtHead = { type: "LookAt", offset: [0, 1.6, 0] };

async function run(nodes, assets, options = {}) {
  const level = await readLevel(createGlb(nodes), sources);
  const named = [assets].flat().map((source, index) => ({ name: `asset ${index}`, source }));
  const result = survey(havok, level, named, { starts: [[-3, 0, -3]], recordings: 0, ...options });
  return { ...result, ...result.findings[0] };
}

const cellsOf = ({ cells }) =>
  Array.from({ length: cells.length / 3 }, (_, at) => [...cells.subarray(3 * at, 3 * at + 3)]);
const reaches = async (nodes, isThere, options = {}) =>
  cellsOf((await run(nodes, unguarded, { fps: 10, ...options })).ground).some(isThere);

describe("the ground", () => {
  test("is the floor less the character's radius, and players pass all of it", async () => {
    const { ground, totals } = await run([floor], springArm);
    expect(ground.area).toBeGreaterThan((12 - 2 * 0.35 - 0.5) ** 2);
    expect(ground.area).toBeLessThan((12 + 0.5) ** 2);
    expect(ground.covered).toBeGreaterThan(0.99);
    expect(totals).toMatchObject({ inWall: 0, crowded: 0, hidden: 0, pops: 0, flickers: 0 });
  });

  test.each([
    [0.9, 0.35, true],
    [0.5, 0.35, false],
    [0.9, 0.6, false],
  ])("beyond a door %s m wide, for a radius of %s: %s", async (width, radius, isReached) => {
    const walls = [box("a", [-6, 0], [0, 3], [0, 0.2]), box("b", [width, 6], [0, 3], [0, 0.2])];
    expect(await reaches([floor, ...walls], ([, , z]) => z > 2, { radius })).toBe(isReached);
  });

  test.each([
    [0.35, {}, true],
    [0.8, {}, false],
    [0.8, { step: 0.9 }, true],
    [1.5, { jump: 1.6 }, true],
    [1.5, { jump: 1 }, false],
    [-2, {}, true],
    [-2, { drop: 1 }, false],
  ])("on a ledge at %s m, with %j: %s", async (top, options, isReached) => {
    const nodes = [box("near", [-6, 6], [-4, 0], [-6, 0]), box("far", [-6, 6], [-4, top], [0, 6])];
    expect(await reaches(nodes, ([, y, z]) => z > 2 && Math.abs(y - top) < 0.2, options)).toBe(isReached);
  });

  test("leaves out what is under a low beam or inside a block, and has a cell for each storey", async () => {
    const nodes = [floor, box("beam", [-6, 0], [1.5, 2], [2, 6]), box("block", [2, 6], [0, 5], [2, 6])];
    expect(await reaches(nodes, ([x, , z]) => z > 3 && Math.abs(x - 1) > 2)).toBe(false);
    const starts = [
      [0, 0, 0],
      [0, 3, 0],
    ];
    const { ground } = await run([floor, box("deck", [-3, 3], [2.8, 3], [-3, 3])], unguarded, { starts, fps: 10 });
    const heights = cellsOf(ground).flatMap(([x, y, z]) => (x === 0 && z === 0 ? Math.round(y) : []));
    expect(heights.sort()).toEqual([0, 3]);
  });

  test("of a huge backdrop is refused, and surveyed within a range", async () => {
    const plain = [box("plain", [-2000, 2000], [-1, 0], [-2000, 2000])];
    await expect(run(plain, unguarded)).rejects.toThrow(/4000 by 4000 m.*range/);
    expect((await run(plain, unguarded, { range: 2, fps: 10 })).ground.area).toBeLessThan(30 ** 2);
  });
});

describe("a place", () => {
  const wall = (extras?) => box("wall", [-6, 6], [0, 6], [-6.5, -6], { extras });

  test("is by the wall that crowds the camera, and its recording shows that moment", async () => {
    const { places } = await run([floor, wall()], springArm, { recordings: 1 });
    const [worst] = places;
    expect(worst).toMatchObject({ fault: "crowded", mesh: "wall", remedy: expect.stringContaining("Add Avoid") });
    // The camera keeps 0.25 m from the wall, and is within 1 m of the head.
    expect(worst.position[2]).toBeLessThan(-6 + 0.25 + 1 + 0.05);
    const replay = new CameraReplay(worst.recording.text);
    replay.seek(worst.recording.frame);
    expect(replay.pose.position.asArray()).toEqual(worst.camera.map((part) => expect.closeTo(part, 1)));
    expect(places.map(({ severity }) => severity)).toEqual(
      places.map(({ severity }) => severity).sort((a, b) => b - a),
    );
  });

  test.each([
    ["a post", [-1, 1], [0, 6], [-8, -6], 'Mark "it" to fade'],
    ["a low slab", [-1, 1], [1.4, 2.2], [-8, -6], 'bends away from "it"'],
    ["a whole building", [-6, 6], [0, 6], [-18, -6], 'this part of "it"'],
  ])("by %s has a remedy that suits its size", async (_, xs, ys, zs, remedy) => {
    const strip = box("floor", xs, [-1, 0], [-6, 0]);
    const { places } = await run([strip, box("it", xs, ys, zs)], springArm, { starts: [[0, 0, -3]] });
    expect(places[0]).toMatchObject({ mesh: "it", remedy: expect.stringContaining(remedy) });
  });

  test("between two walls names both", async () => {
    const [west, east] = [box("west", [-1, 0], [0, 6], [-7, -6]), box("east", [0, 1], [0, 6], [-7, -6])];
    const { places } = await run([box("floor", [-1, 1], [-1, 0], [-6, 0]), west, east], springArm, {
      starts: [[0, 0, -3]],
    });
    expect(places[0].remedy).toMatch(/"west".*"east"|"east".*"west"/);
  });

  test("comes with a note on a target or a zone that no asset names", async () => {
    const asset = rigOf({ type: "LookAt", target: "enemy", when: "inside('door')" });
    const [point, zone] = [[0, 0, 0], { center: [0, 0, 0], radius: 1 }];
    const { notes } = await run([floor], asset, {
      fps: 10,
      targets: { enemy: point, enmy: point },
      zones: { door: zone, dor: zone },
    });
    expect(notes.filter((note) => note.includes("misspelt"))).toEqual([
      expect.stringContaining('target "enmy"'),
      expect.stringContaining('zone "dor"'),
    ]);
  });

  test("is where a camera with no Occlusion passes through a wall", async () => {
    const { totals, places } = await run([floor, wall()], unguarded);
    expect(totals.inWall).toBeGreaterThan(0);
    expect(totals.hidden).toBeGreaterThan(0);
    expect(places[0]).toMatchObject({ mesh: "wall", remedy: expect.stringContaining("Add Occlusion") });
  });

  test("follows the markup: what fades is no trouble, and what is ignored still hides", async () => {
    expect((await run([floor, wall({ gameplayCamera: { arm: "fade" } })], springArm)).places).toEqual([]);
    const { totals, places } = await run([floor, wall({ gameplayCamera: { arm: "ignore" } })], springArm);
    expect(totals.crowded).toBe(0);
    expect(places[0].remedy).toMatch(/Mark "wall" to fade/);
  });

  test.each(["box", "hull"])("is under an arch whose collider is a %s", async (collider) => {
    const parts = [box("left", [-3, -2.8], [0, 8], [0, 0.2]), box("right", [2.8, 3], [0, 8], [4, 4.2])];
    const reachWith = async (extras) =>
      (await run([floor, { name: "arch", extras, children: parts }], springArm)).totals.reach;
    expect(await reachWith({ gameplayCamera: { collider } })).toBeLessThan((await reachWith(undefined)) - 0.1);
  });

  test("is where the subject leaves a fixed picture, and nowhere if the shot turns", async () => {
    const narrow = { type: "Lens", fov: 20 };
    const { findings } = await run(
      [floor],
      [{ rigs: { a: shot([0, 1.4, -12], narrow) } }, { rigs: { a: shot([0, 3, -12], narrow, lookAtHead) } }],
    );
    expect(findings[0].places.length).toBeGreaterThan(0);
    for (const { fault, position } of findings[0].places) {
      expect(fault).toBe("offScreen");
      expect(Math.abs(position[0])).toBeGreaterThan((position[2] + 12) * Math.tan(Math.PI / 18) * (16 / 9) - 0.02);
    }
    expect(findings[1].places).toEqual([]);
    expect(findings[1].totals.frames).toBe(findings[0].totals.frames);
  });

  test("is where a thin zone makes the director flicker, and its cuts are no pops", async () => {
    const asset = {
      zones: { strip: { center: [0, 0, 0], size: [20, 4, 0.5] } },
      director: { type: "PriorityQueue", entries: [{ rig: "a" }, { rig: "b", priority: 1, when: "inside('strip')" }] },
      transitions: [{ blend: { type: "Cut" } }],
      rigs: { a: shot([0, 9, -12], lookAtHead), b: shot([12, 9, 0], lookAtHead) },
    };
    const { totals, places } = await run([floor], asset);
    expect(totals.pops).toBe(0);
    expect(totals.flickers).toBeGreaterThan(0);
    for (const { fault, position } of places) expect([fault, Math.abs(position[2]) < 0.4]).toEqual(["flicker", true]);
  });

  test("is nowhere for a first-person camera, and a note says why", async () => {
    const asset = readFileSync(new URL("../../../presets/first-person.json", import.meta.url), "utf8");
    const { places, notes } = await run([floor, wall()], asset);
    expect(places).toEqual([]);
    expect(notes).toEqual([expect.stringContaining("first-person")]);
  });

  test("is the same for the same seed", async () => {
    const [a, b, c] = await Promise.all([7, 7, 8].map((seed) => run([floor, wall()], springArm, { seed })));
    expect(a).toEqual(b);
    expect(a.totals).not.toEqual(c.totals);
  });
});

test.each([
  [{ speed: 0 }, /speed must be a number from/],
  [{ step: 2 }, /too high/],
  [{ parameters: { nope: 1 } }, /No asset has a parameter "nope"/],
  [{ starts: [[0, -0.5, 0]] }, /inside a wall, the mesh "floor"/],
  [{ starts: [[40, 0, 0]] }, /no ground at the start \(40, 0, 0\)/],
])("%j is refused", async (options, message) => {
  const error = await run([floor], springArm, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SurveyError);
  expect(error.message).toMatch(message);
});
