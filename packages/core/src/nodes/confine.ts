import { Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineNode } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import type { Pose } from "../contracts/pose.js";
import { type Anchor, fromAnchor, toAnchor } from "../maths/anchor.js";
import { trail } from "../maths/dampers.js";
import { Polygon } from "../maths/polygon.js";
import { clamp } from "../maths/scalars.js";
import { unrotateToRef } from "../maths/space.js";

const MAX_CORNERS = 100;

const polygons = new WeakMap<object, Polygon>();
const place = new Vector3();
const reach = new Vector3();
const axis = new Vector3();
const goal = new Vector2();
const half = new Vector2();
const inside = new Vector2();
const before = new Vector2();
const after = new Vector2();
const between = new Vector2();
const found = new Vector2();

export const confine = defineNode({
  type: "Confine",
  description:
    "Keeps the camera, or the edges of an orthographic view, inside a box or a polygon. " +
    "A view too large for them is centred. Put it after the `Lens`.",

  fields: {
    min: field.vector("The box's lowest corner. Without it, the box is open that way.", { unit: "m" }),
    max: field.vector("The box's highest corner. Without it, the box is open that way.", { unit: "m" }),
    polygon: field.list(
      "The corners of an outline, which may be concave. A view does not enter a part narrower than itself.",
      field.vector2("A corner.", { literal: true, unit: "m" }),
      { min: 3, max: MAX_CORNERS },
    ),
    plane: field.choice("The axes of the polygon: a floor plan, or a side view.", ["xz", "xy"], { default: "xz" }),
    edges: field.boolean("Keeps an orthographic view's edges inside, and not just its centre.", { default: true }),
    time: field.number("How long it takes to cross a notch in the polygon, during which it is outside.", {
      default: 0.2,
      min: 0,
      unit: "s",
    }),
    anchor: field.string("A target that carries the bounds, which are then `[right, up, forward]` from it."),
  },

  check({ min, max, polygon }, report) {
    if (min && max && (min.x > max.x || min.y > max.y || min.z > max.z)) {
      report.fault(["max"], '"max" must not be below "min" on any axis.');
    }
    if (!polygon || polygon.length < 3) return;
    if (polygon.length > MAX_CORNERS) return report.fault(["polygon"], `Takes at most ${MAX_CORNERS} corners.`);
    const outline = new Polygon(polygon);
    const crossing = outline.findCrossing();
    if (crossing) {
      report.fault(["polygon", crossing[1]], `The polygon crosses itself, after corners ${crossing.join(" and ")}.`);
    } else if (outline.area === 0) {
      report.fault(["polygon"], "The polygon has no area.");
    }
  },

  // Not world points: the bounds stay where they are in a warp.
  stored: { isNew: "IsNew", goal: "Goal", half: "Half", inside: "Inside", gap: "Gap" },
  start: () => ({ isNew: true, goal: new Vector2(), half: new Vector2(), inside: new Vector2(), gap: new Vector2() }),

  update(pose, fields, frame, last) {
    const { min, max, polygon } = fields;
    const anchor = fields.anchor === undefined ? undefined : frame.findTarget(fields.anchor);
    if (fields.anchor !== undefined && !anchor) return;
    toAnchor(place.copyFrom(pose.position), anchor, frame.handedness);
    reach.setAll(0);
    if (pose.orthoHeight > 0 && fields.edges) {
      const halfHeight = (pose.orthoHeight * pose.orthoWeight) / 2;
      addReach(axis.set(halfHeight * frame.aspectRatio, 0, 0), pose, anchor);
      addReach(axis.set(0, halfHeight, 0), pose, anchor);
    }

    if (polygon) {
      const second = fields.plane === "xz" ? "z" : "y";
      const { gap } = last;
      const outline = polygons.get(polygon) ?? new Polygon(polygon);
      polygons.set(polygon, outline);
      outline.confine(goal.set(place.x, place[second]), half.set(reach.x, reach[second]), inside);
      gap.scaleInPlace(trail(1, 0, frame.dt, fields.time));
      // In a convex outline the place moves no farther than its causes do.
      const cause = Vector2.Distance(goal, last.goal) + 4 * Vector2.Distance(half, last.half);
      if (!last.isNew && Vector2.Distance(inside, last.inside) > cause + 0.001) {
        const since = findHop(outline, last.goal, last.inside) * frame.dt;
        gap.addInPlace(before.subtractInPlace(after).scaleInPlace(trail(1, 0, since, fields.time)));
      }
      last.isNew = false;
      last.goal.copyFrom(goal);
      last.half.copyFrom(half);
      last.inside.copyFrom(inside);
      place.x = inside.x + gap.x;
      place[second] = inside.y + gap.y;
    }
    place.x = limit(place.x, reach.x, min?.x, max?.x);
    place.y = limit(place.y, reach.y, min?.y, max?.y);
    place.z = limit(place.z, reach.z, min?.z, max?.z);
    pose.trailTo(fromAnchor(place, anchor, frame.handedness));
  },
});

/** Leaves the two ends of this frame's hop in `before` and `after`, and gives the share of the frame since then. */
function findHop(outline: Polygon, lastGoal: Vector2, lastInside: Vector2): number {
  before.copyFrom(lastInside);
  after.copyFrom(inside);
  let since = 0;
  for (let step = 0.5; step > 0.001; step /= 2) {
    between
      .copyFrom(lastGoal)
      .subtractInPlace(goal)
      .scaleInPlace(since + step);
    outline.confine(between.addInPlace(goal), half, found);
    const isAfter = Vector2.Distance(found, after) < Vector2.Distance(found, before);
    (isAfter ? after : before).copyFrom(found);
    if (isAfter) since += step;
  }
  return since;
}

/** Adds how far half of one side of the view reaches along each axis of the bounds. */
function addReach(side: Vector3, pose: Pose, anchor: Anchor | undefined): void {
  side.applyRotationQuaternionInPlace(pose.rotation);
  if (anchor) unrotateToRef(side, anchor.rotation, side);
  reach.addInPlaceFromFloats(Math.abs(side.x), Math.abs(side.y), Math.abs(side.z));
}

function limit(value: number, margin: number, min = -Infinity, max = Infinity): number {
  return max - min < 2 * margin ? (min + max) / 2 : clamp(value, min + margin, max - margin);
}
