import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { describe, expect, test } from "@jest/globals";
import { anglesOf, arm, expectNear, linear, move, rigOf, stage } from "../stage.js";

const shake = (fields = {}) => ({ type: "Shake", angles: 0, offset: [1, 0, 0], ...fields });

/** The camera's x in each frame. */
function trace({ system, play }, seconds, axis = "x") {
  return Array.from({ length: seconds * 500 }, () => (play(0.002, undefined, 500), system.pose.position[axis]));
}
const peak = (values) => Math.max(...values.map(Math.abs));

describe("Shake", () => {
  test("stays within its size, uses most of it, and swings about as often as its frequency", () => {
    const xs = trace(stage(rigOf(shake({ frequency: 10 }))), 10);
    const swings = xs.filter((x, at) => at > 1 && xs[at - 1] > xs[at - 2] && xs[at - 1] >= x).length / 10;
    expect(peak(xs)).toBeLessThanOrEqual(1);
    expect(peak(xs)).toBeGreaterThan(0.9);
    expect(swings).toBeGreaterThan(7);
    expect(swings).toBeLessThan(12);
  });

  test("differs by its seed", () => {
    const [one, two] = [1, 2].map((seed) => trace(stage(rigOf(shake({ seed }))), 1));
    expect(peak(one.map((x, at) => x - two[at]))).toBeGreaterThan(0.5);
  });

  test("builds up, holds and dies away", () => {
    const plain = trace(stage(rigOf(shake())), 4);
    const shaped = trace(stage(rigOf(shake({ attack: 1, hold: 1, release: 1 }))), 4);
    const gains = [0.25, 1.5, 2.5, 3.5].map((time) => shaped[time * 500 - 1] / plain[time * 500 - 1]);
    expectNear(gains, [0.25, 1, 0.25, 0]);
  });

  test("in a Main rig turns the picture, and leaves the aim still", () => {
    const { system, play } = stage(rigOf(arm(), shake({ angles: 5 })));
    play(0.33);
    expect(Math.abs(anglesOf(system.pose.rotation).yaw)).toBeGreaterThan(0.1);
    expectNear(system.controlRotation, [0, 0, 0, 1], 9);
    expectNear(system.aimRay.origin, [0, 0, -4], 9);
  });
});

describe("impulse", () => {
  function feel(...impulses) {
    const staged = stage(rigOf());
    impulses.forEach((impulse) => staged.system.impulse(impulse));
    return trace(staged, 1);
  }
  const from = (x, more = {}) => ({ position: new Vector3(x, 0, 0), radius: 10, ...more });

  test("first pushes the camera away, and is over after its duration", () => {
    const xs = feel(from(-5, { frequency: 5, duration: 0.5 }));
    // A quarter of a swing in: 0.1 m, times (1 - 5 / 10)² for the distance, times (1 - 0.05 / 0.5)² for the time.
    expectNear([xs[24]], [0.1 * 0.25 * 0.81], 6);
    expect(peak(xs.slice(250))).toBe(0);
  });

  test("falls off with distance, and adds up with others", () => {
    const near = peak(feel(from(2)));
    expectNear(
      [peak(feel(from(6))), peak(feel(from(11))), peak(feel(from(2), from(2)))],
      [near / 4, 0, Math.SQRT2 * near],
      6,
    );
  });

  const hits = (count, gap) => {
    const { system, step } = stage(rigOf());
    return Array.from({ length: 200 }, (_, frame) => {
      for (let hit = 0; hit < count; hit++) if (hit * gap === frame) system.impulse({});
      return [step(0.002).y, anglesOf(system.pose.rotation).yaw];
    });
  };
  const peaks = (frames) => [0, 1].map((part) => peak(frames.map((frame) => frame[part])));

  test.each([0, 1])("20 that are %d frames apart move and turn it by no more than √20 times one", (gap) => {
    const [one, many] = [peaks(hits(1, 0)), peaks(hits(20, gap))];
    for (const part of [0, 1]) {
      expect(many[part] / one[part]).toBeLessThan(Math.sqrt(20) * 1.01);
      expect(many[part] / one[part]).toBeGreaterThan(Math.sqrt(20) * (gap ? 0.5 : 0.99));
    }
  });

  test.each([{ strength: NaN }, { radius: 0 }, { position: new Vector3(Infinity, 0, 0) }])("refuses %j", (impulse) => {
    expect(() => stage(rigOf()).system.impulse(impulse)).toThrow(/must be a finite number/);
  });
});

describe.each([false, true])("in an orthographic view (right-handed: %s)", (rightHanded) => {
  /** Where the target is in the picture in each frame, as a share of its half height. */
  function pictures(length, lens, impulse, ...more) {
    const asset = rigOf(arm({ length, pitch: 30 }), { type: "Lens", ...lens }, ...more);
    const { system, step } = stage(asset, { options: { rightHanded } });
    if (impulse) system.impulse(impulse);
    return Array.from({ length: 50 }, () => {
      const seen = step(0.01).negate().applyRotationQuaternion(system.pose.rotation.conjugate());
      const half = lens.orthoHeight ? lens.orthoHeight / 2 : seen.z * Math.tan(Math.PI / 6);
      return [seen.x / half, seen.y / half];
    }).flat();
  }

  test.each([
    ["an impulse with no place", {}],
    ["an impulse beside the target", { position: new Vector3(3, 0, 1) }],
    ["an impulse at the target", { position: Vector3.Zero() }],
    ["Shake", undefined, { type: "Shake", angles: 2 }],
  ])("%s is the same from any arm", (_, ...cause) => {
    const [near, far] = [10, 50].map((length) => pictures(length, { orthoHeight: 10 }, ...cause));
    expect(peak(near)).toBeGreaterThan(0.02);
    expectNear(far, near, 6);
  });

  test("a shake moves the picture as it does that of a 60° lens", () => {
    const turns = { type: "Shake", angles: [1, 1, 0] };
    expectNear(pictures(10, { orthoHeight: 7 }, undefined, turns), pictures(10, { fov: 60 }, undefined, turns), 3);
  });

  test("an impulse beyond its radius, beside the target or behind it, is not felt", () => {
    for (const position of [new Vector3(31, 0, 0), new Vector3(0, -20, 35)]) {
      expect(peak(pictures(10, { orthoHeight: 10 }, { position }))).toBeLessThan(1e-9);
    }
  });
});

test("motionScale scales shakes, impulses and fov offsets, live, and nothing else", () => {
  const [full, half] = ["auto", 0.5].map((scale) => {
    const { system, play } = stage(rigOf(move(0, 0, 3), shake(), { type: "Lens", fov: 50, fovOffset: 10 }));
    system.impulse({});
    play(0.1);
    system.motionScale = scale;
    system.addFovOffset(4);
    play(0.01);
    return [...system.pose.position.asArray(), system.pose.fov];
  });
  expect(Math.min(Math.abs(full[0]), Math.abs(full[1]))).toBeGreaterThan(0.01);
  expectNear(half, [full[0] / 2, full[1] / 2, 3, 57], 6);
  expect(full[3]).toBe(64);
});

test("expressions can read motionScale", () => {
  const { system, step } = stage(rigOf(move("4 * system.motionScale")));
  system.motionScale = 0.25;
  expectNear(step(), [1, 0, 0]);
});

test("an asset mutes Global and impulses as it blends in, and gives them back when it goes", () => {
  const { system, player, step } = stage({ rigs: { main: { nodes: [] }, push: { nodes: [move(8)] } } });
  player.addRig("push", "global");
  const cutscene = system.push({ ...rigOf(), layers: { muteGlobal: true } }, { blend: linear(1) });
  expectNear(step(0.25), [6, 0, 0]);
  step(1);
  system.impulse({});
  expectNear(step(0.02), [0, 0, 0], 9);
  cutscene.remove();
  expectNear(step(1), [8, 0, 0]);
});
