import { readFileSync } from "node:fs";
import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";
import { PhysicsMotionType, PhysicsPrestepType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { afterEach, describe, expect, jest, test } from "@jest/globals";
import { smoothBetweenSteps } from "babylon-gameplay-cameras";
import { addBox, assetOf, createScene, expectNear, follow, renderFrame } from "../../../test-support/havokScene.js";

const STEP = 1 / 60;
const firstPerson = readFileSync(new URL("../../../presets/first-person.json", import.meta.url), "utf8");
const beside = { type: "Offset", offset: [0, 0, -5], space: "world" };
const rigid = assetOf(beside);
const lagging = assetOf({ type: "Lag", time: 0.2 }, beside);

afterEach(() => void jest.restoreAllMocks());

function subStepped(rate = 60) {
  const scene = createScene();
  scene.getPhysicsEngine().setSubTimeStep(1000 / rate);
  return scene;
}

function lockstepped() {
  const scene = createScene();
  Object.assign(scene.getEngine()._options, { deterministicLockstep: true, lockstepMaxSteps: 4 });
  return scene;
}

function addBody(scene, speed, spin = 0, center = [0, 0, 0]) {
  const box = addBox(scene, center, [1, 1, 1], { mass: 1 });
  box.physicsBody.setLinearDamping(0);
  box.physicsBody.setAngularDamping(0);
  box.physicsBody.setLinearVelocity(new Vector3(speed, 0, 0));
  box.physicsBody.setAngularVelocity(new Vector3(0, spin, 0));
  return box;
}

/** A game's own loop, which calls `step` 60 times a second. */
function ownLoop(scene, step) {
  const clock = { steps: 0, progress: 0 };
  scene.onBeforeRenderObservable.add(() => {
    clock.progress += scene.getEngine().getDeltaTime() / 1000 / STEP;
    for (; clock.progress >= 1; clock.progress--, clock.steps++) step();
  });
  return clock;
}

function addController(scene, speed) {
  const controller = new PhysicsCharacterController(Vector3.Zero(), { capsuleHeight: 1.8, capsuleRadius: 0.3 }, scene);
  const mesh = CreateBox("hero", {}, scene);
  const step = () => {
    controller.setVelocity(new Vector3(speed, 0, 0));
    controller.integrate(STEP, controller.checkSupport(STEP, Vector3.Down()), Vector3.Zero());
  };
  const copy = () => mesh.position.copyFrom(controller.getPosition());
  return { mesh, step, copy, target: { controller, facing: mesh } };
}

/** Ways to move a mesh along x in steps of 60 Hz. */
const games = {
  "Havok's sub-steps": (speed) => ({ mesh: addBody(subStepped(), speed) }),
  "deterministic lockstep": (speed) => ({ mesh: addBody(lockstepped(), speed) }),
  "a node moved before each sub-step": (speed) => {
    const scene = subStepped();
    const mesh = CreateBox("hero", {}, scene);
    scene.onBeforePhysicsObservable.add(() => (mesh.position.x += speed * STEP));
    return { mesh };
  },
  "a controller that is copied to its mesh once a frame": (speed) => {
    const scene = subStepped();
    const hero = addController(scene, speed);
    scene.onAfterPhysicsObservable.add(hero.step);
    scene.onBeforeRenderObservable.add(hero.copy);
    return hero;
  },
  "a controller in the game's own loop": (speed) => {
    const scene = createScene();
    const hero = addController(scene, speed);
    return { ...hero, clock: ownLoop(scene, () => [hero.step(), hero.copy()]) };
  },
  "a node in the game's own loop": (speed) => {
    const scene = createScene();
    const mesh = CreateBox("hero", {}, scene);
    return { mesh, clock: ownLoop(scene, () => (mesh.position.x += speed * STEP)) };
  },
};

/** Draws for a while, and gives what `read(time)` finds as each frame is drawn. */
function film(scene, seconds, read = (_time): unknown => 0, rate = 144) {
  const frames = [];
  const observer = scene.onAfterDrawPhaseObservable.add(() => frames.push(read(frames.length / rate)));
  for (let frame = 0; frame < seconds * rate; frame++) renderFrame(scene, 1 / rate);
  observer.remove();
  return frames;
}

const spread = (values) => Math.max(...values) - Math.min(...values);
const drawnAt = (mesh) => mesh.getWorldMatrix().getTranslation();
const drawnYaw = ({ m }) => Math.atan2(m[8], m[10]);
const inView = (scene, point) => Vector3.TransformCoordinates(point, scene.activeCamera.getViewMatrix());

/** How far, in metres across the view, the mesh strays from its place, and the scenery from gliding evenly. */
function wobble(mesh, speed, rate = 144) {
  const scene = mesh.getScene();
  const read = (time) => [inView(scene, drawnAt(mesh)).x, inView(scene, Vector3.Zero()).x + speed * time];
  film(scene, 2.5, undefined, rate);
  const frames = film(scene, 0.5, read, rate);
  return Math.max(spread(frames.map(([hero]) => hero)), spread(frames.map(([, scenery]) => scenery)));
}

describe.each(Object.keys(games))("%s", (name) => {
  test.each([144, 75])("is no sprint at 5 m/s and %i frames a second, with no smoothing", (rate) => {
    const { mesh, target } = games[name](5);
    const { cameras } = follow(mesh.getScene(), { asset: firstPerson, target: target ?? mesh });
    film(mesh.getScene(), 1, undefined, rate);
    expect(new Set(film(mesh.getScene(), 1, () => cameras.pose.fov, rate))).toEqual(new Set([68]));
  });

  test.each([144, 50])("wobbles under 1 mm at 10 m/s and %i frames a second, once it is smoothed", (rate) => {
    const { mesh, target, clock } = games[name](10);
    follow(mesh.getScene(), { asset: lagging, target: target ?? mesh });
    expect(wobble(mesh, 10, rate)).toBeGreaterThan(0.12);
    const smoothing = smoothBetweenSteps(mesh, { clock });
    expect(wobble(mesh, 10, rate)).toBeLessThan(0.001);
    smoothing.dispose();
    expect(wobble(mesh, 10, rate)).toBeGreaterThan(0.12);
  });
});

test("a node is drawn where it was a step ago, with its children, and a bone is followed there", () => {
  const scene = subStepped();
  const body = addBody(scene, 10, 1);
  const child = CreateBox("child", {}, scene);
  child.parent = new TransformNode("joint", scene);
  child.parent.parent = body;
  child.position.z = 2;
  child.skeleton = new Skeleton("skeleton", "skeleton", scene);
  const bone = new Bone("head", child.skeleton, null, Matrix.Translation(0, 1, 0));
  const { cameras } = follow(scene, { asset: rigid, target: { bone, mesh: child } });
  smoothBetweenSteps(body);
  const frames = film(scene, 1, (time) => [time + 1 / 144 - STEP, drawnAt(child), cameras.pose.position.clone()]);
  for (const [time, drawn, camera] of frames.slice(3)) {
    expectNear(drawn, [10 * time + 2 * Math.sin(time), 0, 2 * Math.cos(time)]);
    expectNear(camera.subtract(drawn), [0, 1, -5]);
  }
});

test("a turn by Euler angles is smoothed in steps, and left alone where the game makes it in every frame", () => {
  const scene = subStepped();
  const [stepped, steered] = [CreateBox("stepped", {}, scene), CreateBox("steered", {}, scene)];
  scene.onAfterPhysicsObservable.add(() => [(stepped.rotation.y += STEP), (steered.position.x += STEP)]);
  scene.onBeforeRenderObservable.add(() => (steered.rotation.y += 1 / 144));
  follow(scene, { asset: rigid, target: steered });
  for (const mesh of [stepped, steered]) smoothBetweenSteps(mesh);
  const read = (time) => [stepped, steered].map((mesh) => drawnYaw(mesh.getWorldMatrix()) - time - 1 / 144);
  for (const yaws of film(scene, 1, read).slice(3)) expectNear(yaws, [-STEP, 0], 1e-5);
  expect(stepped.rotationQuaternion).toBeNull();
});

test("a camera that the game updates itself follows the drawn node, and the game sees the simulated one", () => {
  const scene = subStepped();
  const body = addBody(scene, 10);
  const { cameras } = follow(scene, { asset: lagging, target: body, autoUpdate: false });
  const moved = [];
  scene.onBeforeRenderObservable.add(() => {
    const { x } = body.position;
    cameras.update(1 / 144);
    moved.push(body.position.x - x);
  });
  smoothBetweenSteps(body);
  expect(wobble(body, 10)).toBeLessThan(0.001);
  expect(new Set(moved)).toEqual(new Set([0]));
});

test("a smoothed hero on a smoothed, turning carrier stands still in the view, and the scenery glides", () => {
  const scene = subStepped();
  const [train, hero] = [addBody(scene, 15, 0.5, [0, -2, 0]), addBody(scene, 15, 0.5)];
  const { context, cameras } = follow(scene, { asset: lagging, target: hero });
  context.setCarrier(train);
  for (const mesh of [train, hero]) smoothBetweenSteps(mesh);
  film(scene, 3);
  const read = (time) => [
    inView(scene, drawnAt(hero)),
    inView(scene, Vector3.TransformCoordinates(new Vector3(3, 0, 0), train.getWorldMatrix())),
    Vector3.Distance(cameras.pose.position, new Vector3(15 * (3 + time + 1 / 144 - STEP), 0, 0)),
  ];
  const frames = film(scene, 0.5, read);
  for (const [ofHero, ofTrain, distance] of frames) {
    expectNear(ofHero, [0, 0, 5]);
    expectNear(ofTrain, frames[0][1]);
    expectNear(distance, 5);
  }
});

test.each([PhysicsPrestepType.DISABLED, PhysicsPrestepType.TELEPORT, PhysicsPrestepType.ACTION])(
  "the simulation is the same to the bit, with a pre-step of type %i",
  (prestep) => {
    const simulate = (isSmoothed) => {
      const scene = subStepped();
      scene.getPhysicsEngine().setGravity(new Vector3(0, -9.8, 0));
      const floor = addBox(scene, [0, -1, 0], [40, 1, 40]);
      floor.physicsBody.setMotionType(PhysicsMotionType.ANIMATED);
      floor.physicsBody.setPrestepType(PhysicsPrestepType.ACTION);
      scene.onBeforePhysicsObservable.add(() => (floor.position.z += 0.02));
      const bodies = [
        addBody(scene, 8, 3, [0, 1, 0]),
        addBody(scene, -2, 1, [4, 0.5, 0.3]),
        addBody(scene, 0, 2, [0, 4, 3]),
      ];
      bodies[2].setParent(bodies[0]);
      for (const { physicsBody } of bodies) physicsBody.setPrestepType(prestep);
      follow(scene, { target: bodies[0] });
      const all = [floor, ...bodies];
      if (isSmoothed) for (const mesh of all) smoothBetweenSteps(mesh);
      return Array.from({ length: 300 }, () => {
        renderFrame(scene, 1 / 144);
        return all.map((mesh) => [...mesh.position.asArray(), ...mesh.rotationQuaternion.asArray()]);
      });
    };
    const plain = simulate(false);
    expect(plain.at(-1)).not.toEqual(plain[0]);
    expect(simulate(true)).toEqual(plain);
  },
);

describe.each([
  ["between frames", "onAfterRenderObservable", 0.2],
  ["before the drawing", "onBeforeRenderObservable", 0.2],
  ["before a step", "onBeforePhysicsObservable", 30],
  ["after a step", "onAfterPhysicsObservable", 30],
])("a teleport %s", (_, observable, distance) => {
  test.each([0, 1, 2])("shows at once, and with a warp nothing moves in the view (%i frames on)", (delay) => {
    const scene = subStepped();
    const body = addBody(scene, 10);
    body.physicsBody.disablePreStep = false;
    const { cameras } = follow(scene, { asset: lagging, target: body });
    smoothBetweenSteps(body);
    film(scene, 2.5 + delay / 144);
    scene[observable].addOnce(() => {
      body.position.y += distance;
      cameras.warp(new Vector3(0, distance, 0));
    });
    const frames = film(scene, 0.1, () => [drawnAt(body).y, inView(scene, drawnAt(body))]);
    expect(frames.filter(([y]) => y > 1e-4 && Math.abs(y - distance) > 1e-4)).toEqual([]);
    expectNear(frames.at(-1)[0], distance);
    for (const [, seen] of frames) expectNear(seen, frames[0][1]);
  });
});

test("a body that stops is drawn where it is, and what the game writes during the drawing stays", () => {
  const scene = subStepped();
  const body = addBody(scene, 10, 1);
  const { cameras } = follow(scene, { asset: rigid, target: body });
  body.physicsBody.disablePreStep = false;
  smoothBetweenSteps(body);
  film(scene, 0.1);
  cameras.onPoseUpdatedObservable.addOnce(() => {
    body.position.y = 7;
    body.rotationQuaternion = Quaternion.Identity();
  });
  renderFrame(scene, 1 / 144);
  expectNear(body.position, [1, 7, 0]);
  expect(body.rotationQuaternion.w).toBe(1);
  body.physicsBody.setLinearVelocity(Vector3.Zero());
  expectNear(film(scene, 0.1, () => drawnAt(body)).at(-1), [1, 7, 0]);
});

test("two calls smooth a node once, and the last disposal leaves no observer", async () => {
  const scene = subStepped();
  const body = addBody(scene, 10);
  follow(scene, { asset: lagging, target: body });
  const observables = [scene.onBeforePhysicsObservable, scene.onAfterRenderObservable, scene.onBeforeStepObservable];
  const count = () => observables.map(({ observers }) => observers.length);
  renderFrame(scene);
  const before = count();
  const first = smoothBetweenSteps(body);
  smoothBetweenSteps(body);
  first.dispose();
  first.dispose();
  expect(wobble(body, 10)).toBeLessThan(0.001);
  body.dispose();
  // Babylon takes observers out in a later task.
  await new Promise((resolve) => setTimeout(resolve));
  expect(count()).toEqual(before);
});

test("bad input is refused", () => {
  const scene = subStepped();
  const body = addBody(scene, 0);
  const smooth = smoothBetweenSteps as (...values: unknown[]) => unknown;
  expect(() => smooth(undefined)).toThrow("smoothBetweenSteps: Expected the mesh or TransformNode");
  expect(() => smooth(body.physicsBody)).toThrow("not PhysicsBody");
  expect(() => smooth(addController(scene, 0).target.controller)).toThrow("not PhysicsCharacterController");
  expect(() => smooth(new Bone("bone", new Skeleton("", "", scene)))).toThrow("not Bone");
  expect(() => smooth(body, { clok: {} })).toThrow('Did you mean "clock"?');
  expect(() => smooth(body, { clock: { steps: 0.5, progress: 0 } })).toThrow("clock must be { steps, progress }");
  smooth(body);
  expect(() => smooth(body, { clock: { steps: 0, progress: 0 } })).toThrow('"box" is already smoothed by another');
  expect(() => smooth(body.freezeWorldMatrix())).toThrow("frozen");
  body.dispose();
  expect(() => smooth(body)).toThrow('"box" is disposed');
});

test.each([
  ["no fixed step", () => undefined],
  ['the clock of "box" must be', () => ({ steps: 0, progress: 0 })],
])("warns once, and draws the node where it is: %s", (text, makeClock) => {
  const warn = jest.spyOn(Logger, "Warn").mockImplementation(() => {});
  const scene = createScene();
  const body = addBody(scene, 10);
  follow(scene, { target: body });
  const clock = makeClock();
  smoothBetweenSteps(body, { clock });
  if (clock) clock.progress = NaN;
  expectNear(film(scene, 0.25, () => drawnAt(body).x).at(-1), 2.5);
  expect(warn.mock.calls).toEqual([[expect.stringContaining(text)]]);
});
