import { type Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Pose } from "../contracts/pose.js";
import { Angles } from "../maths/angles.js";
import { clamp, lerp, RADIANS } from "../maths/scalars.js";
import type { Handedness } from "../maths/space.js";

const { abs, atan, atan2, cos, max, min, sin, tan } = Math;
/** `Math.hypot` allocates. */
export const hypot = (x: number, y: number, z = 0): number => Math.sqrt(x * x + y * y + z * z);

/** Half the width of the widest view, at a depth of 1. */
const WIDEST = 1.4;
/** The most tilt, in radians. */
const STEEPEST = 1.55;
/** From one angle that it tries to the next, the ratio of the ways to the two ends grows by this. */
const TURN_STEP = 1.35;

/** Half way between the two. */
export const middle: Vector3 = new Vector3();
const vector = new Vector3();
const angles = new Angles();

// What this frame asks for. The first target is on the left, places are in half heights, and the angle is a share of 180°.
let x1: number, y1: number, x2: number, y2: number, wantedShare: number, wantedLevel: number;
// Half the view's height at a depth of 1, as it came and at its widest.
let wantedSlope: number, widestSlope: number;
// The line's length, and its angle above the level.
let span: number, climb: number;

/** Says what `shoot` is to frame: a line that rises by `rise` over `run`. Gives 1 if the first is on the left, or else -1. */
export function askFor(
  rise: number,
  run: number,
  one: Vector2,
  other: Vector2,
  angle: number,
  level: number,
  fov: number,
  aspectRatio: number,
): number {
  const order = one.x > other.x ? -1 : 1;
  climb = atan2(rise, run);
  span = run / cos(climb);
  x1 = order * one.x * aspectRatio;
  x2 = max(order * other.x * aspectRatio, x1 + 1e-3);
  y1 = one.y;
  y2 = other.y;
  wantedShare = angle / 180;
  wantedLevel = level;
  wantedSlope = tan((fov * RADIANS) / 2);
  widestSlope = max(wantedSlope, WIDEST / max(aspectRatio, 0.75));
  return order;
}

/**
 * Puts the two on their rays through the screen, at the depths that the angle gives, and turns that to fit the world.
 * It says whether the shot would show both faces, were there no walls.
 */
export function shoot(
  pose: Pose,
  handedness: Handedness,
  { yaw, side }: { yaw: number; side: number },
  { x: turn, y: widen, z: back }: Vector3,
): boolean {
  // To back away, it draws the places together and levels out, which keeps it off the floor and the ceiling.
  const left = x1 / 2 ** back;
  const right = x2 / 2 ** back;
  const level = min(wantedLevel + 2 * back, 1);
  // A level view shows a steep line from side to side only through a long enough lens.
  const slope = min(
    lerp(wantedSlope, widestSlope, widen),
    max(0.55 * cos(climb), 0.2) / max(-left, right) / abs(sin(climb)),
  );
  let share = wantedShare / lerp(TURN_STEP ** turn, 1, wantedShare);
  // Past the profile the tilt would flip, so only a level shot turns that far.
  if (level < 1) share = wantedShare > 0.5 ? max(share, 0.501) : min(share, 0.5);
  const arc = Math.PI - atan(right * slope) + atan(left * slope);
  const end = share > 0.5 ? 1 : 0;
  let showsBoth = false;
  // A tilt changes the line's slope on screen only as far as the line runs away from the camera. If that is not far
  // enough, this halves its way to the nearest angle, toward the nearer shoulder, at which it is.
  for (let step = 0.45, kept = 1; step > 1e-8; step /= 2) {
    const angle = arc * lerp(end, share, kept);
    const near = sin(angle);
    const far = sin(arc - angle);
    // The line, as the camera sees it.
    const x = (right * far - left * near) * slope;
    const placedY = (y2 * far - y1 * near) * slope;
    const z = far - near;
    const y = lerp(placedY, tan(climb) * hypot(x, z), level);
    const length = hypot(x, y, z);
    const depth = abs(z) + 1e-5;
    const reach = (length * sin(climb)) / hypot(y, depth);
    const pitch = (end ? -1 : 1) * clamp(atan2(y, depth) - Math.asin(clamp(reach, -1, 1)), -STEEPEST, STEEPEST);
    // How far a level shot moves each up or down from its place.
    const rise = (y - placedY) / (far + near);
    angles.pitch = pitch / RADIANS;
    angles.yaw = yaw - (side * atan2(x, y * sin(pitch) + z * cos(pitch))) / RADIANS;
    vector
      .set(
        side * handedness * (right * far + left * near) * slope,
        (y2 * far + y1 * near) * slope + rise * z,
        far + near,
      )
      .scaleInPlace(span / length / 2);
    // Neither rises out of the picture, nor is the lower behind the body of the higher.
    showsBoth = level * abs((2 * rise) / slope + y2 - y1) < 1.2 && min(near, far) > (end ? 0.4 : -0.4) * tan(climb);
    const isEnough = abs(reach) <= 1 && abs(pitch) < (STEEPEST * depth) / length + 1e-3;
    if (isEnough && kept === 1) break;
    kept += isEnough ? step : -step;
  }
  vector.applyRotationQuaternionInPlace(angles.toQuaternion(handedness, pose.rotation));
  middle.subtractToRef(vector, pose.position);
  pose.fov = (2 * atan(slope)) / RADIANS;
  return showsBoth;
}
