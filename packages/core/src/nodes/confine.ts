import { Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { field } from "../fields/field.js";
import { type Anchor, fromAnchor, toAnchor } from "../maths/anchor.js";
import { trail } from "../maths/dampers.js";
import { Polygon } from "../maths/polygon.js";
import { clamp } from "../maths/scalars.js";
import { unrotateToRef } from "../maths/space.js";
import { defineNode } from "../rig/defineNode.js";
import type { Pose } from "../rig/pose.js";

const MAX_CORNERS = 100;
/** A place that moves this many times as far as its causes has hopped to another part of the polygon. */
const HOP_RATIO = 4;

const polygons = new WeakMap<object, Polygon>();
const place = new Vector3();
const reach = new Vector3();
const axis = new Vector3();
const goal = new Vector2();
const half = new Vector2();
const inside = new Vector2();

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
  start: () => ({ isNew: true, goal: new Vector2(), half: new Vector2(), inside: new Vector2(), gap: new Vector2() }),

  update(pose, fields, frame, last) {
    const { min, max, polygon } = fields;
    const anchor = fields.anchor === undefined ? undefined : frame.findTarget(fields.anchor);
    if (fields.anchor !== undefined && !anchor) return;
    toAnchor(place.copyFrom(pose.position), anchor, frame.handedness);
    reach.setAll(0);
    if (pose.orthoHeight > 0 && fields.edges) {
      addReach(axis.set((pose.orthoHeight * frame.aspectRatio) / 2, 0, 0), pose, anchor);
      addReach(axis.set(0, pose.orthoHeight / 2, 0), pose, anchor);
    }

    if (polygon) {
      const second = fields.plane === "xz" ? "z" : "y";
      const { gap } = last;
      if (!polygons.has(polygon)) polygons.set(polygon, new Polygon(polygon));
      polygons.get(polygon)?.confine(goal.set(place.x, place[second]), half.set(reach.x, reach[second]), inside);
      const cause = Vector2.Distance(goal, last.goal) + Vector2.Distance(half, last.half);
      if (!last.isNew && Vector2.Distance(inside, last.inside) > HOP_RATIO * cause + 0.001) {
        gap.addInPlace(last.inside).subtractInPlace(inside);
      }
      gap.scaleInPlace(trail(1, 0, frame.dt, fields.time));
      last.isNew = false;
      last.goal.copyFrom(goal);
      last.half.copyFrom(half);
      last.inside.copyFrom(inside);
      place.x = inside.x + gap.x;
      place[second] = inside.y + gap.y;
    }
    place.x = between(place.x, reach.x, min?.x, max?.x);
    place.y = between(place.y, reach.y, min?.y, max?.y);
    place.z = between(place.z, reach.z, min?.z, max?.z);
    pose.trailTo(fromAnchor(place, anchor, frame.handedness));
  },
});

/** Adds how far half of one side of the view reaches along each axis of the bounds. */
function addReach(side: Vector3, pose: Pose, anchor: Anchor | undefined): void {
  side.applyRotationQuaternionInPlace(pose.rotation);
  if (anchor) unrotateToRef(side, anchor.rotation, side);
  reach.addInPlaceFromFloats(Math.abs(side.x), Math.abs(side.y), Math.abs(side.z));
}

function between(value: number, margin: number, min = -Infinity, max = Infinity): number {
  return max - min < 2 * margin ? (min + max) / 2 : clamp(value, min + margin, max - margin);
}
