import { defineNode } from "babylon-gameplay-cameras";
import type { Level } from "../../../level/src/index.js";
import { survey } from "../../../survey/src/index.js";

const PASSING = 1;
/** Between the points that are checked. They are not the middles of the survey's cells. */
const SPACING = 0.2;

/**
 * The share of a level's rectangle that the hero comes within 1 m of, for a level of one storey with no gaps.
 * A node watches the hero, so ground that the survey failed to find counts against it.
 */
export function shareWalked(havok: unknown, level: Level): number {
  const [columns, rows] = [0, 2].map((axis) => Math.floor((level.max[axis] - level.min[axis]) / SPACING));
  const isPassed = new Uint8Array(columns * rows);
  const reach = PASSING / SPACING;
  const watch = defineNode({
    type: "Watch",
    description: "Marks the points that the target passes.",
    fields: {},
    update(_pose, _fields, { target, dt }) {
      // The survey also tries a camera out, in no time and at places that it does not walk to.
      if (dt === 0) return;
      const x = (target.position.x - level.min[0]) / SPACING - 0.5;
      const z = (target.position.z - level.min[2]) / SPACING - 0.5;
      for (let row = Math.max(Math.ceil(z - reach), 0); row <= Math.min(z + reach, rows - 1); row++) {
        const half = Math.sqrt(reach ** 2 - (row - z) ** 2);
        const [first, last] = [Math.max(Math.ceil(x - half), 0), Math.min(Math.floor(x + half), columns - 1)];
        isPassed.fill(1, row * columns + first, row * columns + last + 1);
      }
    },
  });
  const nodes = [{ type: "Watch" }, { type: "Offset", offset: [0, 1.6, 0] }];
  survey(havok, level, [{ name: "A watcher", source: { rigs: { eyes: { nodes } } } }], {
    nodes: [watch],
    recordings: 0,
  });
  return isPassed.reduce((sum, passed) => sum + passed, 0) / isPassed.length;
}
