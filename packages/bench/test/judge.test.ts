import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { expect, test } from "@jest/globals";
import { Errands } from "../src/tour/errands.js";
import { isClear, touches } from "../src/tour/geometry.js";
import { Judge, View } from "../src/tour/judge.js";
import { Level } from "../src/tour/level.js";

const at = (x, y, z) => new Vector3(x, y, z);
const block = (min, max) => ({ min: at(...min), max: at(...max) });
const feet = Vector3.Zero();

/** Its near plane is 0.1 m ahead, 0.4 m wide and 0.2 m high. */
function viewFrom(position, yaw = 0) {
  const rotationQuaternion = Quaternion.FromEulerAngles(0, (yaw * Math.PI) / 180, 0);
  return new View({ position: at(...position), rotationQuaternion, fov: Math.PI / 2, minZ: 0.1 }, 2);
}

test.each([
  ["a clear view", [], [0, 1.6, -4], 0, []],
  ["a wall 1 mm inside the near plane's edge", [block([0.199, 0, -9], [1, 3, 0])], [0, 1.6, -4], 0, ["inWall"]],
  ["a wall 1 mm outside it", [block([0.201, 0, -9], [1, 3, 0])], [0, 1.6, -4], 0, []],
  ["a nail through the near plane", [block([0.1, 1.62, -4], [0.11, 1.63, -3])], [0, 1.6, -4], 0, ["inWall"]],
  ["a camera 0.99 m from the head", [], [0, 1.6, -0.99], 0, ["crowded"]],
  ["a pillar in the way", [block([-0.1, 0, -2], [0.1, 3, -1])], [0, 1.6, -4], 0, ["hidden"]],
  ["a fence that hides only the chest", [block([-1, 0, -2], [1, 1.5, -1])], [0, 1.6, -4], 0, []],
  ["a hero just on screen", [], [0, 1.6, -4], 63, []],
  ["a hero just off screen", [], [0, 1.6, -4], 64, ["hidden"]],
  ["a hero behind the camera", [], [0, 1.6, -4], 180, ["hidden"]],
])("the judge of %s", (_, blocks, position, yaw, faults) => {
  expect(new Judge(60).see(blocks, viewFrom(position, yaw), feet, 0)).toEqual(faults);
});

test("a slanted rectangle misses a corner that its bounds overlap", () => {
  const corner = [block([0, 0, 0], [1, 1, 1])];
  const touchesAt = (offset) => touches(corner, at(offset, 0.5, offset), at(1, 0, -1), at(0, 1, 0));
  expect([touchesAt(-0.01), touchesAt(0.01)]).toEqual([false, true]);
});

test("pops, resisted turns, reach and turning add up over frames", () => {
  const judge = new Judge(60);
  const faults = [
    [-4, 0, 0],
    [-3.6, 1, 1],
    [-3, 1.2, 1],
    [-3, 0.2, 1],
    [-3, 0.2, 0.4],
  ].map(([z, yaw, asked]) => judge.see([], viewFrom([0, 1.6, z], yaw), feet, asked));
  expect(faults).toEqual([[], [], ["pop", "resisted"], ["resisted"], []]);
  expect(judge.figures).toMatchObject({
    pops: expect.closeTo(3600 / 5),
    resisted: expect.closeTo(200 / 3),
    reach: expect.closeTo(16.6 / 5),
    turning: expect.closeTo((2.2 * 60) / 5),
  });
});

test("the hero keeps to the floor, under a roof and clear of walls", () => {
  const level = new Level(1);
  const errands = new Errands(level, 1, 30);
  const place = new Vector3();
  const done = new Set();
  const faults = [];
  for (let time = 0; time < errands.duration; time += 0.1) {
    errands.placeAt(time, place);
    done.add(errands.momentAt(time).doing);
    const isFree = (from, to) => isClear(level.blocks, place.add(from), place.add(to));
    const fits = [1, -1].every((side) => isFree(at(-0.2, 0.7, -0.2 * side), at(0.2, 1.7, 0.2 * side)));
    const isIndoors = !isFree(at(0, 1, 0), at(0, -0.5, 0)) && !isFree(at(0, 1, 0), at(0, 6, 0));
    if (!fits || !isIndoors) faults.push(time);
  }
  expect(faults).toEqual([]);
  expect([...done].sort()).toEqual(["backing", "duelling", "running", "standing"]);
});
