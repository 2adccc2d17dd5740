import { shape } from "../dom.js";
import { libraryCurve, type Point, type Points } from "./curves.js";
import { brief } from "./inputs.js";
import { roundUp, snap, stepFor } from "./slider.js";

const [WIDTH, HEIGHT] = [280, 112];
const [LEFT, RIGHT, TOP, BOTTOM] = [32, WIDTH - 8, 7, HEIGHT - 16];
const SAMPLES = 120;

/** Maps some values, with room around them, to a stretch of the plot. */
class Axis {
  readonly step: number;
  private readonly low: number;
  private readonly span: number;

  constructor(
    values: readonly number[],
    private readonly start: number,
    private readonly end: number,
    margin: number,
  ) {
    const [least, most] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
    const room = (most - least) * margin || Math.max(Math.abs(most) / 2, 1);
    this.low = least - room;
    this.span = most - least + 2 * room;
    this.step = stepFor(this.span);
  }

  toPlot(value: number): number {
    return this.start + ((value - this.low) / this.span) * (this.end - this.start);
  }

  toValue(place: number): number {
    return this.low + ((place - this.start) / (this.end - this.start)) * this.span;
  }

  ticks(): number[] {
    const gap = roundUp(this.span / 5);
    const all = Array.from({ length: 6 }, (_, index) => (Math.ceil(this.low / gap) + index) * gap);
    return all.filter((tick) => tick <= this.low + this.span);
  }
}

/** Draws a curve on a grid, with a handle for each point. */
export class CurvePlot {
  readonly svg = shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "group" });
  readonly handles: SVGElement[] = [];
  x = new Axis([0], LEFT, RIGHT, 0);
  y = new Axis([0], BOTTOM, TOP, 0);
  private readonly grid = shape("g", { class: "grid", "aria-hidden": "true" });
  private readonly line = shape("polyline", {});

  constructor() {
    this.svg.append(this.grid, this.line);
  }

  /** Scales the axes to the points. */
  fit(points: Points): void {
    const along = (axis: number): number[] => points.map((point) => point[axis]);
    const x = (this.x = new Axis(along(0), LEFT, RIGHT, 0.1));
    const y = (this.y = new Axis(along(1), BOTTOM, TOP, 0.3));
    this.grid.replaceChildren();
    for (const tick of x.ticks()) {
      const at = x.toPlot(tick);
      const label = shape("text", { x: at, y: HEIGHT - 4, "text-anchor": "middle" }, brief(tick));
      this.grid.append(shape("path", { d: `M${at} ${TOP}V${BOTTOM}` }), label);
    }
    for (const tick of y.ticks()) {
      const at = y.toPlot(tick);
      const label = shape("text", { x: LEFT - 4, y: at + 3, "text-anchor": "end" }, brief(tick));
      this.grid.append(shape("path", { d: `M${LEFT} ${at}H${RIGHT}` }), label);
    }
  }

  draw(points: Points, selected: number): void {
    const { x, y, handles } = this;
    const curve = libraryCurve(points);
    const places = Array.from({ length: SAMPLES + 1 }, (_, index) => LEFT + ((RIGHT - LEFT) * index) / SAMPLES);
    const samples = curve ? places.map((at) => `${at},${y.toPlot(curve.at(x.toValue(at)))}`) : [];
    this.line.setAttribute("points", samples.join(" "));

    while (handles.length > points.length) handles.pop()?.remove();
    points.forEach((point, index) => {
      const handle = (handles[index] ??= this.svg.appendChild(shape("circle", { r: 4.5, tabindex: 0 })));
      handle.setAttribute("cx", String(x.toPlot(point[0])));
      handle.setAttribute("cy", String(y.toPlot(point[1])));
      handle.ariaLabel = `Point ${index + 1}: ${point.join(", ")}`;
      handle.classList.toggle("selected", index === selected);
    });
  }

  pointAt({ clientX, clientY }: MouseEvent): Point {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    return [snap(this.x.toValue(x), this.x.step), snap(this.y.toValue(y), this.y.step)];
  }
}
