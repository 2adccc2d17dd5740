import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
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

export const VIEW_BOX = `0 0 ${WIDTH} ${HEIGHT}`;

export interface Axes {
  readonly x: Axis;
  readonly y: Axis;
}

export function axesFor(points: Points): Axes {
  const along = (axis: number): number[] => points.map((point) => point[axis]);
  return { x: new Axis(along(0), LEFT, RIGHT, 0.1), y: new Axis(along(1), BOTTOM, TOP, 0.3) };
}

export function pointAt(svg: SVGSVGElement, { x, y }: Axes, { clientX, clientY }: MouseEvent): Point {
  const place = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()?.inverse());
  return [snap(x.toValue(place.x), x.step), snap(y.toValue(place.y), y.step)];
}

/** A curve on a grid. */
export function CurvePlot({ points, axes: { x, y } }: { readonly points: Points; readonly axes: Axes }): JSX.Element {
  const curve = useMemo(() => libraryCurve(points), [String(points)]);
  const places = Array.from({ length: SAMPLES + 1 }, (_, index) => LEFT + ((RIGHT - LEFT) * index) / SAMPLES);
  const samples = curve ? places.map((at) => `${at},${y.toPlot(curve.at(x.toValue(at)))}`) : [];
  return (
    <>
      <g class="grid" aria-hidden="true">
        {x.ticks().map((tick) => (
          <>
            <path d={`M${x.toPlot(tick)} ${TOP}V${BOTTOM}`} />
            <text x={x.toPlot(tick)} y={HEIGHT - 4} text-anchor="middle">
              {brief(tick)}
            </text>
          </>
        ))}
        {y.ticks().map((tick) => (
          <>
            <path d={`M${LEFT} ${y.toPlot(tick)}H${RIGHT}`} />
            <text x={LEFT - 4} y={y.toPlot(tick) + 3} text-anchor="end">
              {brief(tick)}
            </text>
          </>
        ))}
      </g>
      <polyline points={samples.join(" ")} />
    </>
  );
}
