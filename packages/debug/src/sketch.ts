import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { halfHeightAt } from "../../core/src/contracts/pose.js";
import { unrotateToRef } from "../../core/src/maths/space.js";
import type { Sheet } from "./dom.js";
import { COLOURS } from "./style.js";
import type { Viewpoint } from "./viewpoint.js";

type Pixel = [x: number, y: number];

interface Label {
  text: string;
  x: number;
  y: number;
  width: number;
  colour: string;
  globalAlpha: number;
}

/** A dark edge keeps lines and words clear on any picture. */
const EDGE = `${COLOURS.ink}66`;
const LABEL_HEIGHT = 12;
const LABEL_GAP = 4;

/** Draws things of the world on a 2D canvas, where a viewpoint sees them. */
export class Sketch {
  private readonly labels: Label[] = [];

  constructor(
    readonly sheet: Sheet,
    private readonly view: Viewpoint,
    private readonly handedness: number,
    /** What the panel hides. */
    private readonly covered: DOMRect,
  ) {
    sheet.pen.font = "600 11px system-ui, sans-serif";
  }

  /** A line through points, cut off where it passes behind the viewer. */
  line(points: Vector3[], colour: string, width = 2, dashes: number[] = []): void {
    const { pen } = this.sheet;
    const { near } = this.view;
    const seen = points.map((point) => this.toView(point));
    pen.beginPath();
    for (let index = 1; index < seen.length; index++) {
      const [from, to] = [seen[index - 1], seen[index]];
      if (from.z < near && to.z < near) continue;
      const clip = (end: Vector3): Pixel =>
        this.toPixel(end.z < near ? Vector3.Lerp(from, to, (near - from.z) / (to.z - from.z)) : end);
      if (index === 1 || from.z < near) pen.moveTo(...clip(from));
      pen.lineTo(...clip(to));
    }
    this.stroke(colour, width, dashes);
  }

  /** A sphere's outline. */
  ball(centre: Vector3, radius: number, colour: string): void {
    const { pen, height } = this.sheet;
    const seen = this.toView(centre);
    if (seen.z < this.view.near + radius) return;
    pen.beginPath();
    pen.arc(...this.toPixel(seen), (radius * height) / 2 / halfHeightAt(this.view, seen.z), 0, 2 * Math.PI);
    this.stroke(colour, 1.5);
  }

  dot(point: Vector3, colour: string, label = "", radius = 3.5): void {
    const { pen } = this.sheet;
    const seen = this.toView(point);
    if (seen.z < this.view.near) return;
    const [x, y] = this.toPixel(seen);
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.stroke(colour, 1.5);
    pen.fillStyle = colour;
    pen.fill();
    if (label) this.label(label, x + 9, y - 8, colour);
  }

  /** Words at a pixel, or above it if others are there, and beside the panel. */
  label(text: string, x: number, y: number, colour: string): void {
    const { pen } = this.sheet;
    const { width } = pen.measureText(text);
    const { left, right, top, bottom } = this.covered;
    if (y > top && y - LABEL_HEIGHT < bottom && x < right && x + width > left) {
      x = right + width + LABEL_GAP < this.sheet.width ? right + LABEL_GAP : left - width - LABEL_GAP;
    }
    const isTaken = (): boolean =>
      this.labels.some((old) => Math.abs(old.y - y) < LABEL_HEIGHT && x < old.x + old.width && old.x < x + width);
    while (isTaken()) y -= LABEL_HEIGHT / 4;
    this.labels.push({ text, x, y, width, colour, globalAlpha: pen.globalAlpha });
  }

  /** Writes the labels, last so that no line crosses them. */
  finish(): void {
    const { pen } = this.sheet;
    pen.setLineDash([]);
    for (const { text, x, y, colour, globalAlpha } of this.labels) {
      Object.assign(pen, { strokeStyle: `${COLOURS.ink}dd`, lineWidth: 3, fillStyle: colour, globalAlpha });
      pen.strokeText(text, x, y);
      pen.fillText(text, x, y);
    }
    pen.globalAlpha = 1;
  }

  /** Strokes the pen's path. */
  stroke(colour: string, width: number, dashes: number[] = []): void {
    const { pen } = this.sheet;
    pen.setLineDash(dashes);
    Object.assign(pen, { strokeStyle: EDGE, lineWidth: width + 1.5 }).stroke();
    Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke();
  }

  private toView(point: Vector3): Vector3 {
    return unrotateToRef(point.subtract(this.view.position), this.view.rotation, new Vector3());
  }

  private toPixel({ x, y, z }: Vector3): Pixel {
    const { width, height } = this.sheet;
    const scale = height / 2 / halfHeightAt(this.view, z);
    return [width / 2 + this.handedness * x * scale, height / 2 - y * scale];
  }
}
