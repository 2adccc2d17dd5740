import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Actor, DEGREE } from "../stage.js";

/** A carrier that stands at the origin, or else speeds about and tumbles end over end. */
export class Deck extends Actor {
  constructor(private readonly isMoving: boolean) {
    super();
    this.moveTo(0);
  }

  moveTo(time) {
    if (!this.isMoving) return;
    this.position.set(30 + 15 * time, 4 * Math.sin(2 * time), 3 * time * time - 20);
    this.face(40 + 70 * time, 25 + 55 * time, 80 * Math.sin(1.5 * time + 1));
  }

  /** A target that stands on the deck where an actor stands in the scene. */
  carry(actor) {
    return {
      sample: (position, rotation) => {
        if (!actor.sample(position, rotation)) return false;
        position.applyRotationQuaternionInPlace(this.rotation).addInPlace(this.position);
        this.rotation.multiplyToRef(rotation, rotation);
        return true;
      },
    };
  }

  /** A pose as it is seen from the deck. */
  see({ position, rotation, fov, orthoHeight }) {
    const back = this.rotation.conjugate();
    return {
      position: position.subtract(this.position).applyRotationQuaternion(back),
      rotation: back.multiply(rotation),
      fov,
      orthoHeight,
    };
  }
}

export function degreesBetween(a: Quaternion, b: Quaternion) {
  const { x, y, z, w } = a.conjugate().multiply(b);
  return (2 * Math.atan2(Math.hypot(x, y, z), Math.abs(w))) / DEGREE;
}

/** How far apart two plays ever are. */
export function gapsOf(first, second) {
  const most = (gap) => Math.max(...first.map((pose, at) => gap(pose, second[at])));
  return {
    metres: most((a, b) => Vector3.Distance(a.position, b.position) + Math.abs(a.orthoHeight - b.orthoHeight)),
    degrees: most((a, b) => degreesBetween(a.rotation, b.rotation) + Math.abs(a.fov - b.fov)),
  };
}

/** A hero who runs, leaps and turns near an enemy, with looking, zooming, a hit, and each switch and trigger in turn. */
export function script(system, context, hero, enemy, enemyTarget) {
  const parameters = Object.entries(context.asset.parameters);
  return (time, dt) => {
    const passes = (moment) => time - dt < moment && time >= moment;
    hero.position.set(4 * Math.sin(time), Math.max(Math.sin(3 * time), 0), 3 * Math.sin(1.7 * time));
    hero.face(Math.atan2(4 * Math.cos(time), 5.1 * Math.cos(1.7 * time)) / DEGREE, 10 * Math.sin(time));
    enemy.face(30 * time).position.set(6 - time, 1, 9);
    if (time < 0.8) system.look(70 * dt, 20 * dt);
    if (passes(0.51)) system.zoom(1.3);
    if (passes(1.01)) system.impulse({ strength: 2 });
    if (passes(3.01)) context.setTarget("enemy", null);
    if (passes(4.01)) context.setTarget("enemy", enemyTarget);
    parameters.forEach(([name, { type, default: value }], index) => {
      const start = 1.21 + index * 0.4;
      if (type === "trigger" && passes(start)) context.fire(name);
      if (type === "boolean") context.set(name, time > start && time < start + 1 ? !value : value);
    });
  };
}
