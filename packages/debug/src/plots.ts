import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { CameraSnapshot } from "../../core/src/tooling/snapshot.js";
import { element, freshSheet } from "./dom.js";
import type { History } from "./history.js";
import { fixed, showRows } from "./rows.js";
import { COLOURS } from "./style.js";
import { vector } from "./viewpoint.js";

interface Quantity {
  name: string;
  caption(now: CameraSnapshot): string;
  /** The least span of the axis, so that rounding is not blown up into noise. */
  leastSpan: number;
  digits: number;
  lines: { colour: string; read(snapshot: CameraSnapshot): number }[];
}

/** By the Main rigs' weights. A rig with no arm counts its distance from its pivot. */
function armLength({ layers }: CameraSnapshot, key: "length" | "actualLength"): number {
  return layers.main.reduce(
    (sum, { weight, arm, pose }) =>
      sum + weight * (arm?.[key] ?? Vector3.Distance(vector(pose.position), vector(pose.pivot))),
    0,
  );
}

export const QUANTITIES: Quantity[] = [
  {
    name: "Arm",
    caption: (now) => `${fixed(armLength(now, "actualLength"), 1)} of ${fixed(armLength(now, "length"), 1)} m`,
    leastSpan: 1,
    digits: 1,
    lines: [
      { colour: COLOURS.muted, read: (snapshot) => armLength(snapshot, "length") },
      { colour: COLOURS.gold, read: (snapshot) => armLength(snapshot, "actualLength") },
    ],
  },
  {
    name: "Fov",
    caption: ({ pose }) =>
      pose.orthoWeight > 0.5 ? `ortho ${fixed(pose.orthoHeight, 1)} m` : `${fixed(pose.fov, 1)}°`,
    leastSpan: 4,
    digits: 0,
    lines: [{ colour: COLOURS.green, read: ({ pose }) => pose.fov }],
  },
];

const AXIS_WIDTH = 28;
const MARGIN = 4;

/** One quantity over the last `seconds`, with the present at the right. */
export class Plot {
  private readonly caption = element("div", "");
  private readonly canvas = element("canvas", "plot");

  constructor(
    parent: HTMLElement,
    private readonly quantity: Quantity,
    private readonly seconds: number,
  ) {
    parent.append(element("div", "", this.caption, this.canvas));
  }

  draw(history: History): void {
    const { name, caption, leastSpan, digits, lines } = this.quantity;
    const now = history[history.length - 1];
    showRows(this.caption, [{ cells: [name, caption(now)] }]);
    const { pen, width, height } = freshSheet(this.canvas);
    const running = history.filter(({ layers }) => layers.main.length > 0);
    if (running.length === 0) return;

    const series = lines.map(({ read }) => running.map(read));
    const [least, most] = [Math.min, Math.max].map((pick) => series.flat().reduce((a, b) => pick(a, b)));
    const span = Math.max(most - least, leastSpan);
    const low = Math.max((least + most - span) / 2, 0);
    Object.assign(pen, { font: "9px system-ui, sans-serif", fillStyle: COLOURS.muted, lineWidth: 1.5 });
    pen.fillText(fixed(low + span, digits), 3, 10);
    pen.fillText(fixed(low, digits), 3, height - 3);

    series.forEach((values, line) => {
      pen.beginPath();
      values.forEach((value, index) => {
        const age = (now.time - running[index].time) / this.seconds;
        pen.lineTo(
          width - MARGIN - age * (width - MARGIN - AXIS_WIDTH),
          height - MARGIN - ((value - low) / span) * (height - 2 * MARGIN),
        );
      });
      pen.strokeStyle = lines[line].colour;
      pen.stroke();
    });
  }
}
