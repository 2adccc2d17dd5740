import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { StoredNames } from "../support/stored.js";
import type { Probe } from "./probe.js";

/** The gap kept from every body, so that the next query does not start in contact. */
export const SKIN = 0.005;

/** Physics engines round the edges of convex shapes, so a sphere must be this much larger than what it protects. */
export const EDGE_MARGIN = 0.01;

const PUSH_ROUNDS = 5;
const SHRINK_ROUNDS = 5;
const SMALLEST_RADIUS = 0.002;

const next = new Vector3();
const direction = new Vector3();
const trial = new Vector3();

export const storedClearing: StoredNames = { center: "Center", radius: "Radius", slack: "Slack" };

/** Finds room for a sphere at or near a point. */
export class Clearing {
  readonly center: Vector3 = new Vector3();
  /** Less than was asked for only in a gap too narrow for that. */
  radius = 0;
  /** How far the sphere is known to be free to move in any direction. */
  slack = 0;

  /** Looking `reach` further costs no more queries, and may spare the casts that follow. */
  find(probe: Probe, point: Vector3, radius: number, reach: number): void {
    this.center.copyFrom(point);
    this.radius = radius;
    this.slack = reach - (probe.overlap(point, radius + reach)?.distance ?? 0);
    if (this.slack >= 0) return;
    const gap = radius + this.slack;
    this.slack = 0;
    if (pushOut(probe, point, radius, this.center)) return;

    // The sphere does not fit here: search for the largest that does. Inside a body, none will.
    this.center.copyFrom(point);
    if (gap <= 0) return;
    let fits = Math.max(gap - SKIN, gap / 2);
    let tooLarge = radius;
    for (let round = 0; round < SHRINK_ROUNDS; round++) {
      const middle = (fits + tooLarge) / 2;
      if (pushOut(probe, point, middle, trial)) {
        fits = middle;
        this.center.copyFrom(trial);
      } else {
        tooLarge = middle;
      }
    }
    this.radius = fits;
  }
}

/** Moves a sphere out of one body after another, never through any. Returns whether it came clear. */
function pushOut(probe: Probe, point: Vector3, radius: number, result: Vector3): boolean {
  result.copyFrom(point);
  for (let round = 0; round <= PUSH_ROUNDS; round++) {
    const hit = probe.overlap(result, radius);
    if (!hit) return true;
    const gap = radius - hit.distance;
    const push = hit.distance + SKIN;
    result.addToRef(direction.copyFrom(hit.normal).scaleInPlace(push), next);
    // A push longer than the gap to the nearest body could carry the centre through a thin wall opposite.
    if (gap > SMALLEST_RADIUS && push > gap && probe.cast(result, next, SMALLEST_RADIUS)) return false;
    result.copyFrom(next);
  }
  return false;
}
