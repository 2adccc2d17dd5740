import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { type Axes, axesFor, CurvePlot, pointAt, VIEW_BOX } from "./curvePlot.js";
import { libraryCurve, type Point, type Points } from "./curves.js";
import type { ControlProps, Gesture } from "./gesture.js";
import { NumberBox } from "./inputs.js";
import { snap } from "./slider.js";

const HELP = "Drag a point, or use the arrow keys (Shift goes faster). Double-click to add one; Delete removes it.";
const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

interface Drag extends Gesture {
  readonly start: Point;
  readonly grip: Point;
  /** Axes that rescaled during a drag would pull the point from under the pointer. */
  readonly axes: Axes;
}

/** The points with one of them moved. It stops a step short of its neighbours. */
function withMoved(points: Points, index: number, [x, y]: Point, step: number): Points {
  const [before, after] = [points[index - 1]?.[0] ?? -Infinity, points[index + 1]?.[0] ?? Infinity];
  const stopped = x <= before ? snap(before + step, step) : x >= after ? snap(after - step, step) : x;
  const moved: Point = [stopped > before && stopped < after ? stopped : points[index][0], y];
  return points.map((point, at) => (at === index ? moved : point));
}

/** A point on the curve, halfway to the next. */
function pointBeside(points: Points, index: number, axes: Axes): Point {
  const [x, y] = points[index];
  const other = points[index + 1] ?? points[index - 1];
  const middle = other ? snap((x + other[0]) / 2, axes.x.step) : x + 1;
  return [middle, snap(libraryCurve(points)?.at(middle) ?? y, axes.y.step)];
}

/** Edits a curve's points by pointer, keys or number. Their x always keeps rising. */
export function CurveEditor({ label, value: points, edit }: ControlProps<Points>): JSX.Element {
  const svg = useRef<SVGSVGElement>(null);
  const keyPress = useRef<Gesture>({});
  const [chosen, choose] = useState(0);
  const [drag, setDrag] = useState<Drag | undefined>(undefined);
  const selected = Math.min(chosen, points.length - 1);
  const [x, y] = points[selected];
  const axes = drag?.axes ?? axesFor(points);

  const handles = (): SVGElement[] => [...svg.current!.querySelectorAll("circle")];
  const pointOf = (event: MouseEvent): Point => pointAt(svg.current!, axes, event);
  const move = (to: Point, gesture?: Gesture): void => edit(withMoved(points, selected, to, axes.x.step), gesture);
  const shift = ([fromX, fromY]: Point, [right, up]: Point, gesture: Gesture): void => {
    const tidy = (value: number): number => Number(value.toPrecision(12));
    move([tidy(fromX + right), tidy(fromY + up)], gesture);
  };
  const add = (point: Point): void => {
    if (points.some(([at]) => at === point[0])) return;
    const added = [...points, point].sort(([a], [b]) => a - b);
    edit(added);
    handles()[added.indexOf(point)]?.focus();
  };
  const addBeside = (): void => add(pointBeside(points, selected, axes));
  const remove = (): void => {
    if (points.length < 2) return;
    edit(points.filter((_, index) => index !== selected));
    (handles()[selected] ?? handles().at(-1)).focus();
  };

  const grab = (event: PointerEvent, index: number): void => {
    if (event.button !== 0) return;
    setDrag({ start: points[index], grip: pointOf(event), axes });
    handles()[index].setPointerCapture(event.pointerId);
    handles()[index].focus();
  };
  const onPointerMove = (event: PointerEvent): void => {
    if (!drag) return;
    const { start, grip } = drag;
    const [toX, toY] = pointOf(event);
    move([snap(start[0] + toX - grip[0], axes.x.step), snap(start[1] + toY - grip[1], axes.y.step)], drag);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    const steps = event.shiftKey ? 10 : 1;
    if (!event.repeat) keyPress.current = {};
    if (arrow) shift([x, y], [arrow[0] * axes.x.step * steps, arrow[1] * axes.y.step * steps], keyPress.current);
    else if (event.key === "Delete" || event.key === "Backspace") remove();
    else if (event.key === "Insert" || event.key === "Enter") addBeside();
    else return;
    event.preventDefault();
  };

  return (
    <div class="curve" title={HELP}>
      <svg
        ref={svg}
        viewBox={VIEW_BOX}
        role="group"
        aria-label={`${label} curve`}
        onPointerMove={onPointerMove}
        onLostPointerCapture={() => setDrag(undefined)}
        onDblClick={(event) => (event.target instanceof SVGCircleElement ? remove() : add(pointOf(event)))}
        onKeyDown={onKeyDown}
      >
        <CurvePlot points={points} axes={axes} />
        {points.map((point, index) => (
          <circle
            key={index}
            class={index === selected ? "selected" : undefined}
            cx={axes.x.toPlot(point[0])}
            cy={axes.y.toPlot(point[1])}
            r={4.5}
            tabindex={0}
            aria-label={`Point ${index + 1}: ${point.join(", ")}`}
            onFocus={() => choose(index)}
            onPointerDown={(event) => grab(event, index)}
          />
        ))}
      </svg>
      <div class="inline">
        x<NumberBox label={`${label} point x`} value={x} edit={(to, gesture) => move([to, y], gesture)} />
        y<NumberBox label={`${label} point y`} value={y} edit={(to, gesture) => move([x, to], gesture)} />
        <button type="button" title="Add a point beside the selected one" onClick={addBeside}>
          Add
        </button>
        <button type="button" title="Remove the selected point" disabled={points.length < 2} onClick={remove}>
          Remove
        </button>
      </div>
    </div>
  );
}
