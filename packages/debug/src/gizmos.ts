import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { halfHeightAt } from "../../core/src/contracts/pose.js";
import type { CameraSnapshot } from "../../core/src/tooling/snapshot.js";
import { alongHeading, isTilted, topContext } from "./contexts.js";
import type { ContextSnapshot, History } from "./history.js";
import type { Sketch } from "./sketch.js";
import { COLOURS } from "./style.js";
import { vector, viewpointOf } from "./viewpoint.js";

/** In metres: points closer than this share a label. */
const SAME_PLACE = 0.02;
const HEADING = [0, 0, 0.8];

/** Draws the gameplay camera as the free view sees it. */
export function drawGizmos(sketch: Sketch, history: History): void {
  const now = history[history.length - 1];
  if (now.layers.main.length === 0) return;
  const trail = history.filter(({ layers }) => layers.main.length > 0).map(({ pose }) => vector(pose.position));
  sketch.line(trail, COLOURS.violet);
  drawFrustum(sketch, now);
  drawCasts(sketch, now);
  drawForesight(sketch, now);
  drawWaysRound(sketch, now);
  const context = topContext(now);
  if (context) drawSpace(sketch, context, vector(now.pose.focus));
  drawArm(sketch, now);
  if (context) drawTargets(sketch, context, now.handedness);
  for (const { context: index, targets } of Object.values(now.layers).flat())
    if (index >= 0) drawTargets(sketch, { ...now.contexts[index], targets }, now.handedness);
}

function drawTargets(sketch: Sketch, context: ContextSnapshot, handedness: number): void {
  for (const [name, { isAlive, position, heading }] of Object.entries(context.targets)) {
    if (!isAlive) continue;
    const place = vector(position);
    sketch.line([place, place.add(alongHeading(HEADING, heading, context, handedness))], COLOURS.text, 1.5);
    sketch.dot(place, COLOURS.text, name, 2);
  }
}

/** The carrier, as an arrowhead that lies in its deck and has a mast, and the up wherever it may not be the scene's. */
function drawSpace(sketch: Sketch, context: ContextSnapshot, focus: Vector3): void {
  const { carrier, up } = context;
  if (carrier || isTilted(context)) {
    const tip = focus.add(vector(up));
    sketch.line([focus, tip], COLOURS.teal, 2);
    sketch.dot(tip, COLOURS.teal, "up", 2.5);
  }
  if (!carrier) return;
  const at = (x: number, y: number, z: number): Vector3 =>
    new Vector3(x, y, z).applyRotationQuaternion(Quaternion.FromArray(carrier.rotation)).add(vector(carrier.position));
  sketch.line(
    [at(0, 0.5, 0), at(0, 0, 0), at(-0.6, 0, -0.5), at(0, 0, 1), at(0.6, 0, -0.5), at(0, 0, 0)],
    COLOURS.teal,
  );
  sketch.dot(at(0, 0, 0), COLOURS.teal, "carrier");
}

/** From the rig before to the one that blends in, by the corners that were found. */
function drawWaysRound(sketch: Sketch, { layers: { main } }: CameraSnapshot): void {
  main.forEach(({ blend, pose }, index) => {
    if (index === 0 || !blend?.corners.length) return;
    sketch.line(
      [main[index - 1].pose.position, ...blend.corners, pose.position].map(vector),
      COLOURS.violet,
      2,
      [8, 5],
    );
    blend.corners.forEach((corner, at) => sketch.dot(vector(corner), COLOURS.violet, at === 0 ? "way round" : ""));
  });
}

/** The frustum is cut short, so that it hides little. */
function drawFrustum(sketch: Sketch, now: CameraSnapshot): void {
  const view = viewpointOf(now);
  const depth = view.near + Math.max(0.3 * Vector3.Distance(view.position, vector(now.pose.focus)), 0.8);
  const at = (x: number, y: number, z: number): Vector3 => {
    const half = halfHeightAt(view, z);
    return new Vector3(x * half * now.aspectRatio, y * half, z)
      .applyRotationQuaternion(view.rotation)
      .add(view.position);
  };
  const [near, far] = [view.near, depth].map((z) => [at(-1, -1, z), at(1, -1, z), at(1, 1, z), at(-1, 1, z)]);
  for (const corners of [near, far]) sketch.line([...corners, corners[0]], COLOURS.text);
  near.forEach((corner, index) => sketch.line([corner, far[index]], COLOURS.text, 1.5));
  // A roof shows which way is up.
  sketch.line([at(-0.2, 1, depth), at(0, 1.3, depth), at(0.2, 1, depth)], COLOURS.text);
}

function drawCasts(sketch: Sketch, { casts }: CameraSnapshot): void {
  for (const { from, to, radius, hit } of casts) {
    const colour = hit ? COLOURS.red : COLOURS.blue;
    sketch.line([vector(from), vector(to)], colour, 1.5, [4, 6]);
    if (!hit) {
      sketch.ball(vector(to), radius, colour);
      continue;
    }
    const [point, normal] = [vector(hit.point), vector(hit.normal)];
    sketch.ball(point.add(normal.scale(radius)), radius, colour);
    sketch.line([point, point.add(normal.scale(0.6))], colour, 2);
    sketch.dot(point, colour);
  }
}

/** Where `Avoid` expects the pivot to go, and the arm that it has chosen for moments along that way. */
function drawForesight(sketch: Sketch, { layers }: CameraSnapshot): void {
  const { path = [], arms = [] } = layers.main.at(-1)?.avoid ?? {};
  if (path.length > 1) sketch.line(path.map(vector), COLOURS.green, 2, [2, 4]);
  arms.forEach(({ from, to }, index) => {
    sketch.line([vector(from), vector(to)], COLOURS.gold, 1, [2, 4]);
    sketch.dot(vector(to), COLOURS.gold, index === arms.length - 1 ? "foreseen" : "", 2);
  });
}

function drawArm(sketch: Sketch, { pose, layers }: CameraSnapshot): void {
  const [position, pivot, focus] = [pose.position, pose.pivot, pose.focus].map(vector);
  // Mid-blend, where each rig would have the camera by itself.
  for (const { rig, weight, pose: own } of layers.main.length > 1 ? layers.main : []) {
    sketch.line([vector(own.pivot), vector(own.position)], COLOURS.muted, 1);
    sketch.dot(vector(own.position), COLOURS.text, `${rig} ${Math.round(100 * weight)}%`, 2);
  }
  const isAtFocus = Vector3.Distance(pivot, focus) < SAME_PLACE;
  sketch.line([focus, pivot], COLOURS.green, 2);
  sketch.line([pivot, position], COLOURS.gold, 3);
  sketch.dot(position, COLOURS.text, "camera");
  sketch.dot(pivot, COLOURS.gold, isAtFocus ? "pivot, focus" : "pivot", 5);
  sketch.dot(focus, COLOURS.green, isAtFocus ? "" : "focus", 2.5);
}
