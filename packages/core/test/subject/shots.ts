import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { createRandom } from "../../../../test-support/random.js";
import { DEGREE } from "../stage.js";

/** Where a point is on screen, with the edges at -1 and 1. A point behind the camera is at infinity. */
export function placeOf({ pose, aspectRatio }, point) {
  const { x, y, z } = point.subtract(pose.position).applyRotationQuaternion(Quaternion.Inverse(pose.rotation));
  const height = pose.orthoHeight / 2 || z * Math.tan((pose.fov * DEGREE) / 2);
  return z > 0 ? [x / (height * aspectRatio), y / height] : [Infinity, Infinity];
}

/** How far out a point is: over 1 is off screen. */
export const reachOf = (system, point) => Math.max(...placeOf(system, point).map(Math.abs));

export const above = ({ position }, height) => position.add(new Vector3(0, height, 0));

/** A seed's random numbers, and a screen of any shape and handedness. */
export function draw(seed) {
  const random = createRandom(seed);
  const pick = (...choices) => choices[Math.floor(random(0, choices.length))];
  const options = { aspectRatio: pick(9 / 19.5, 9 / 16, 1, 16 / 9, 32 / 9), rightHanded: pick(false, true) };
  return { random, pick, options, rate: pick(30, 60, 144) };
}

/** Gives a function that moves an actor for a frame: it runs, stops, turns about, and rises and falls by `climb`. */
export function wander(actor, random, { speed = 10, climb = 0.5, side = 1, depth = 1 } = {}) {
  const velocity = Vector3.Zero();
  let left = 0;
  return (dt) => {
    if ((left -= dt) < 0) {
      left = random(0.1, 1.5);
      const [yaw, pace] = [random(-180, 180), Math.min(Math.max(random(-0.3, 1.3), 0), 1) * speed];
      velocity.set(side * Math.sin(yaw * DEGREE), random(-climb, climb), depth * Math.cos(yaw * DEGREE));
      velocity.scaleInPlace(pace);
      actor.face(yaw);
    }
    actor.position.addInPlace(velocity.scale(dt));
  };
}

/** Measures each of some seeds, and lists those that exceed a limit, so that a failure names them. */
export function failures(count, limit, measure) {
  const results = Array.from({ length: count }, (_, seed) => ({ seed, worst: measure(draw(seed)) }));
  return results.filter(({ worst }) => !(worst <= limit));
}

/** The most that `measure` gives in any frame of a play. */
export function worstOf({ system, errors }, seconds, rate, before, measure) {
  let worst = 0;
  for (let frame = 0; frame < seconds * rate; frame++) {
    before(1 / rate, frame / rate);
    system.update(1 / rate);
    worst = Math.max(worst, measure());
  }
  if (errors.length > 0) throw errors[0].error;
  return worst;
}

/** How far a point strays on screen while the player looks about, and for a while after. */
export function slideOf(game, point, { random, rate }, pitchSpeed = 20) {
  const [x, y] = placeOf(game.system, point);
  const speed = random(90, 400) * Math.sign(random(-1, 1));
  const look = (dt, time) => time < 1 && game.system.look(speed * dt, pitchSpeed * Math.cos(6 * time) * dt);
  return worstOf(game, 1.3, rate, look, () => {
    const place = placeOf(game.system, point);
    return Math.hypot(place[0] - x, place[1] - y);
  });
}
