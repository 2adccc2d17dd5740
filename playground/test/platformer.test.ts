import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCapsule } from "@babylonjs/core/Meshes/Builders/capsuleBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { describe, expect, test } from "@jest/globals";
import { smoothBetweenSteps } from "babylon-gameplay-cameras";
import preset from "../../presets/platformer.json" with { type: "json" };
import { addBox, createScene, follow, onScreen, renderFrame } from "../../test-support/havokScene.js";
import { Motor } from "../src/character/motor.js";

const GRAVITY = 22;
/** Below this, the hero's own speed and sudden landing would count as the camera's. */
const DEEP = -12;

/** Each hero stands at the origin, runs along z at a speed, and jumps 2 m. */
const HEROES = {
  "a character controller"(scene) {
    const motor = new Motor(scene, 1.8);
    motor.jumpHeight = 2;
    motor.climbsStairs = true;
    motor.teleport(Vector3.Zero());
    return {
      target: { controller: motor.controller, facing: new TransformNode("hero", scene) },
      middle: () => motor.controller.getPosition(),
      jump: () => motor.jump(),
      move: (dt, speed) => motor.move(dt, new Vector3(0, 0, speed)),
    };
  },
  "a rigid body in fixed steps, by its middle"(scene) {
    scene.getPhysicsEngine().setGravity(new Vector3(0, -GRAVITY, 0));
    scene.getPhysicsEngine().setSubTimeStep(1000 / 60);
    const mesh = CreateCapsule("hero", { height: 1.8, radius: 0.35 }, scene);
    mesh.position.y = 0.9;
    const { body } = new PhysicsAggregate(
      mesh,
      PhysicsShapeType.CAPSULE,
      { mass: 70, friction: 0, restitution: 0 },
      scene,
    );
    body.setMassProperties({ mass: 70, inertia: Vector3.Zero() });
    return {
      target: mesh,
      middle: () => mesh.position,
      jump: () => body.setLinearVelocity(new Vector3(0, Math.sqrt(2 * GRAVITY * 2), 0)),
      move: (_, speed) => body.setLinearVelocity(new Vector3(0, body.getLinearVelocity().y, speed)),
    };
  },
};

/** A block from one z to another, with its top at a height. */
const block = (from, to, top, depth = 60) => [
  [0, top - depth / 2, (from + to) / 2],
  [30, depth, to - from],
];

const cases = Object.keys(HEROES).flatMap((name) => [30, 144].map((rate) => [name, rate] as const));

describe.each(cases)("%s at %d fps", (name, rate) => {
  function film(blocks, seconds, speed, { jumps = [], isSmoothed = false, isFitted = false } = {}) {
    const scene = createScene();
    for (const [center, size] of blocks) addBox(scene, center, size).isVisible = false;
    const hero = HEROES[name](scene);
    const { cameras, context } = follow(scene, { asset: preset, target: hero.target });
    // As the recipe says for an origin at the middle. Without it, the focus is above the head.
    if (isFitted && hero.target.physicsBody) context.set("focusHeight", 0.3);
    if (isSmoothed && hero.target.physicsBody) smoothBetweenSteps(hero.target);
    const middle = new Vector3();
    // A smoothed body is put back after the drawing.
    cameras.onPoseUpdatedObservable.add(() => middle.copyFrom(hero.middle()));
    const frames = [];
    for (let frame = -rate / 2; frame < seconds * rate; frame++) {
      if (jumps.some((time) => Math.round(time * rate) === frame)) hero.jump();
      hero.move(1 / rate, frame < 0 ? 0 : speed);
      renderFrame(scene, 1 / rate);
      const reach = [-0.9, 0.9].map((up) => onScreen(scene.activeCamera, middle.add(new Vector3(0, up, 0)))[1]);
      const { position, rotation } = cameras.pose;
      if (frame >= -1)
        frames.push({
          middle: middle.clone(),
          offset: position.subtract(middle),
          reach,
          position: position.clone(),
          pitch: rotation.toEulerAngles().x,
        });
    }
    const [first] = frames;
    const each = (measure) => frames.map((frame, at) => measure(frame, frames[at - 1] ?? frame));
    return {
      hero: each(({ middle }) => middle.y - first.middle.y),
      view: each(({ position }) => position.y - first.position.y),
      ran: frames.at(-1).middle.z,
      turn: Math.max(...each(({ pitch }) => Math.abs(pitch - first.pitch))),
      reach: Math.max(...frames.flatMap(({ reach }) => reach.map(Math.abs))),
      nearestToHead: Math.min(...each(({ offset }) => Math.hypot(offset.x, offset.y - 0.6, offset.z))),
      /** The camera's longest move about the hero, in pops as the tour counts them: 0.5 m, and 30 m/s. */
      swoop: Math.max(
        ...each((now, last) =>
          now.middle.y < DEEP ? 0 : Vector3.Distance(now.offset, last.offset) / Math.max(0.5, 30 / rate),
        ),
      ),
      topSpeed: Math.max(...each((now, last) => Vector3.Distance(now.position, last.position) * rate)),
    };
  }

  test.each([0, 7])("2 m jumps at %d m/s move the view by under 2 cm", (speed) => {
    const { hero, view, turn } = film([block(-20, 40, 0)], 3, speed, { jumps: [0.5, 1.6] });
    expect(Math.max(...hero)).toBeGreaterThan(1.9);
    expect(Math.max(...view.map(Math.abs))).toBeLessThan(0.02);
    expect(turn).toBeLessThan(1e-4);
  });

  test("a jump onto a ledge, which then lies between the camera and the hero, is followed with no pop", () => {
    const { view, topSpeed } = film([block(-20, 4, 0), block(4, 40, 1.7)], 3.5, 4, { jumps: [0.55] });
    expect(view.at(-1)).toBeCloseTo(1.7, 1);
    // The run, and a spring's top speed for this step.
    expect(topSpeed).toBeLessThan(1.1 * Math.hypot(4, (1.7 * 2) / 0.3 / Math.E));
  });

  test.each([
    ["a walk off a 1.5 m ledge", 1, 1.5, 60],
    ["a run off a 3 m ledge", 4, 3, 60],
    ["a walk off a 50 m cliff", 1.5, 50, 60],
    ["a run off a 50 m cliff", 4, 50, 60],
    ["a sprint off a plank 50 m up", 7.5, 50, 0.3],
  ])("%s keeps the hero on screen with no pop", (_, speed, drop, depth) => {
    const seconds = drop > 3 ? 4 : 2.5;
    const { hero, reach, swoop, topSpeed } = film([block(-20, 1, 0, depth), block(-20, 60, -drop)], seconds, speed, {
      isSmoothed: rate > 60,
    });
    expect(hero.at(-1)).toBeCloseTo(-drop, 0);
    expect(reach).toBeLessThan(1);
    expect(swoop).toBeLessThan(1);
    expect(topSpeed).toBeLessThan(1.1 * Math.max(Math.sqrt(2 * GRAVITY * drop), 30));
  });

  test.each([2.5, 3])("jumping in under a roof %d m up does not pop", (height) => {
    for (const edge of [3.5, 4.5]) {
      const roof = block(edge, 30, height + 0.4, 0.4);
      const { nearestToHead, topSpeed } = film([block(-20, 40, 0), roof], 2.2, 5, {
        jumps: [0.3, 1.2],
        isFitted: true,
      });
      expect(nearestToHead).toBeGreaterThan(2);
      // A step aside of 0.7 m in a frame, or 45 m/s. A pop to the hero is 7 m.
      expect(topSpeed).toBeLessThan(Math.max(45, 0.7 * rate));
    }
  });

  test("nor does jumping a fence, which then lies between the camera and the hero", () => {
    const { ran, nearestToHead } = film([block(-20, 40, 0), block(2.3, 2.5, 1.6)], 1.8, 5, { jumps: [0.1] });
    expect(ran).toBeGreaterThan(6);
    expect(nearestToHead).toBeGreaterThan(4);
  });

  test("a jump with the hero's back to a wall keeps the camera out of the head", () => {
    const { hero, nearestToHead } = film([block(-20, 40, 0), block(-9, -8, 12)], 4.2, -5, { jumps: [1.7, 3.3] });
    expect(Math.max(...hero)).toBeGreaterThan(1.8);
    expect(nearestToHead).toBeGreaterThan(1);
  });

  test("stairs are followed", () => {
    const stairs = Array.from({ length: 50 }, (_, at) => block(0.5 + 0.35 * at, 40, 0.1 * (at + 1)));
    const { hero, view } = film([block(-20, 40, 0), ...stairs], 3.5, 4);
    expect(hero.at(-1)).toBeGreaterThan(2);
    expect(hero.at(-1) - view.at(-1)).toBeLessThan(1);
  });
});
