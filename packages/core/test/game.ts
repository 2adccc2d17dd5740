import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { createRandom } from "../../../test-support/random.js";
import { Actor, ceiling, createEvaluator, move } from "./stage.js";

const ability = {
  parameters: { push: 1 },
  rigs: { kick: { exit: [{ blend: { duration: 1 } }], nodes: [move("push"), { type: "Shake" }] } },
};

/** A game that makes every kind of call, at random. */
export function createGame(text, seed, frameTime = (random) => random(0.005, 0.04)) {
  const random = createRandom(seed);
  const oneOf = (list) => list[Math.floor(random(0, list.length))];
  const system = createEvaluator({
    collision: ceiling(() => 2.5),
    rightHanded: seed % 2 === 1,
    recoveryTime: 0.2,
    fov: 50,
  });
  const actors = [new Actor(), new Actor(4, 0, 3), new Actor(-3, 0, 6)];
  const push = (more = {}) => system.push(text, { target: oneOf(actors), targets: { enemy: actors[2] }, ...more });
  const contexts = [push()];
  const handles = [];
  const blend = () => ({
    type: oneOf(["Linear", "Inertial", "Cut", "EaseOut"]),
    freeze: random() < 0.2,
    path: oneOf(["orbit", "straight"]),
  });
  const blendOrDetour = () => (random() < 0.2 ? { duration: 0.6, path: "around" } : blend());
  const options = () => ({
    blend: blendOrDetour(),
    merge: random() < 0.4,
    orientation: oneOf(["auto", "keep", "aimPoint", { lookAt: "enemy" }]),
  });
  const setParameter = (context) => {
    const [name, { type }] = oneOf(Object.entries(context.asset.parameters)) ?? ["", {}];
    if (type === "trigger") context.fire(name);
    if (type === "boolean" || type === "number") context.set(name, type === "number" ? random(0, 20) : random() < 0.5);
    if (type === "curve") context.set(name, [[0, random(1, 2)]]);
  };
  const calls = [
    ...new Array(6).fill(setParameter),
    () => contexts.length < 3 && contexts.push(push({ priority: oneOf([0, 0, 1]), realTime: random() < 0.3 })),
    (parent) => {
      const child = push({ parent, priority: oneOf([-1, 0, 10]), ...options() });
      handles.push(child);
    },
    (context) => (context.priority = oneOf([0, 1])),
    (context) => context.setCarrier(oneOf([...actors, null]), { time: oneOf([0, 0.5]) }),
    (context) => context.setUp(oneOf([null, new Vector3(random(-1, 1), 1, random(-1, 1))])),
    (context) => contexts.length > 1 && contexts.splice(contexts.indexOf(context), 1)[0].remove(options()),
    (context) => context.activate(options()),
    (context) => context.setTarget(oneOf(["target", "enemy"]), oneOf([...actors, null]), options()),
    (context) =>
      handles.push(
        context.addRig("kick", oneOf(["base", "global", "visual"]), {
          asset: ability,
          parameters: { push: random() },
          blend: blend(),
        }),
      ),
    (context) => handles.push(context.addRig(oneOf(Object.keys(JSON.parse(text).rigs)), "main", options())),
    ...new Array(2).fill(() => handles.shift()?.remove()),
    (context) => context.setView({ yaw: random(-180, 180), length: random(1, 9) }),
    (context) => context.reload(text),
    () => system.impulse({ position: actors[1].position }),
    () => system.warp(new Vector3(random(), 0, random())),
    () => random() < 0.3 && system.cut(),
    () => system.zoom(random(0.5, 2)),
    () => system.addFovOffset(5),
    () => system.setZone("hall", random() < 0.5 ? { center: [0, 0, 0], radius: 4 } : null),
    () => Object.assign(system, { timeScale: random(0.5, 1.5), motionScale: random(), aspectRatio: random(1, 2) }),
  ];
  let time = 0;
  const frame = () => {
    const dt = random() < 0.05 ? 0 : frameTime(random);
    time += dt;
    actors.forEach((actor, at) =>
      actor
        .face(time * 40 * at, 5)
        .position.addInPlaceFromFloats(6 * Math.sin(time + at) * dt, 0, 4 * Math.cos(time) * dt),
    );
    actors[2].alive = Math.sin(time * 2) < 0.8;
    if (random() < 0.3 && Math.sin(time) > 0) system.look(random(-9, 9), random(-3, 3));
    if (random() < 0.2) oneOf(calls)(oneOf(contexts));
    system.update(dt);
    return poseOf(system);
  };
  return { system, play: (count) => Array.from({ length: count }, frame) };
}

export const poseOf = ({ pose }) =>
  [...pose.position.asArray(), ...pose.rotation.asArray(), pose.fov, pose.near].map((value) => value + 0);
