import { button, element } from "../dom.js";
import { CurvePlot } from "./curvePlot.js";
import { libraryCurve, type Point, type Points } from "./curves.js";
import { type Edit, numberBox, type Widget } from "./inputs.js";
import { snap } from "./slider.js";

const HELP = "Drag a point, or use the arrow keys (Shift goes faster). Double-click to add one; Delete removes it.";
const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** Edits a curve's points by pointer, keys or number. Their x always keeps rising. */
export class CurveEditor implements Widget<Points> {
  readonly element: HTMLElement;
  private readonly plot = new CurvePlot();
  private readonly boxes: Widget<number>[];
  private readonly remover: HTMLButtonElement;
  private points: Points = [];
  private selected = 0;
  private drag: { readonly start: Point; readonly grip: Point } | undefined;
  private keyPress = {};

  constructor(
    label: string,
    private readonly edit: Edit<Points>,
  ) {
    this.boxes = [
      numberBox(`${label} point x`, (x, gesture) => this.move([x, this.points[this.selected][1]], gesture)),
      numberBox(`${label} point y`, (y, gesture) => this.move([this.points[this.selected][0], y], gesture)),
    ];
    this.remover = button("Remove", "Remove the selected point", () => this.remove());
    const adder = button("Add", "Add a point beside the selected one", () => this.addBeside());
    const [x, y] = this.boxes.map((box) => box.element);
    const tools = element("div", { className: "inline" }, "x", x, "y", y, adder, this.remover);
    this.element = element("div", { className: "curve", title: HELP }, this.plot.svg, tools);
    this.plot.svg.ariaLabel = `${label} curve`;
    this.listen();
  }

  show(points: Points): void {
    if (String(points) === String(this.points)) return;
    this.points = points;
    this.draw();
  }

  private listen(): void {
    const { plot } = this;
    const { svg, handles } = plot;
    const indexOf = ({ target }: Event): number => handles.indexOf(target as SVGElement);
    this.element.addEventListener("focusin", (event) => {
      if (indexOf(event) < 0) return;
      this.selected = indexOf(event);
      this.draw();
    });
    svg.onpointerdown = (event) => {
      const index = indexOf(event);
      if (index < 0 || event.button !== 0) return;
      this.drag = { start: this.points[index], grip: plot.pointAt(event) };
      handles[index].setPointerCapture(event.pointerId);
      handles[index].focus();
    };
    svg.onpointermove = (event) => {
      if (!this.drag) return;
      const { start, grip } = this.drag;
      const [x, y] = plot.pointAt(event);
      this.move([snap(start[0] + x - grip[0], plot.x.step), snap(start[1] + y - grip[1], plot.y.step)], this.drag);
    };
    svg.onlostpointercapture = () => {
      this.drag = undefined;
      this.draw();
    };
    svg.ondblclick = (event) => (indexOf(event) < 0 ? this.add(plot.pointAt(event)) : this.remove());
    svg.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (!event.repeat) this.keyPress = {};
      if (arrow) this.nudge(arrow, event.shiftKey ? 10 : 1);
      else if (event.key === "Delete" || event.key === "Backspace") this.remove();
      else if (event.key === "Insert" || event.key === "Enter") this.addBeside();
      else return;
      event.preventDefault();
    };
  }

  private draw(): void {
    const { points } = this;
    this.selected = Math.min(this.selected, points.length - 1);
    // Axes that rescaled during a drag would pull the point from under the pointer.
    if (!this.drag) this.plot.fit(points);
    this.plot.draw(points, this.selected);
    this.boxes.forEach((box, axis) => box.show(points[this.selected][axis]));
    this.remover.disabled = points.length < 2;
  }

  private nudge([right, up]: Point, steps: number): void {
    const [x, y] = this.points[this.selected];
    const shift = (value: number, by: number): number => Number((value + by * steps).toPrecision(12));
    this.move([shift(x, right * this.plot.x.step), shift(y, up * this.plot.y.step)], this.keyPress);
  }

  private move([x, y]: Point, gesture?: object): void {
    const { points, selected } = this;
    const { step } = this.plot.x;
    const [before, after] = [points[selected - 1]?.[0] ?? -Infinity, points[selected + 1]?.[0] ?? Infinity];
    const stopped = x <= before ? snap(before + step, step) : x >= after ? snap(after - step, step) : x;
    const moved: Point = [stopped > before && stopped < after ? stopped : points[selected][0], y];
    this.edit(
      points.map((point, index) => (index === selected ? moved : point)),
      gesture,
    );
  }

  private add(point: Point): void {
    if (this.points.some(([x]) => x === point[0])) return;
    const points = [...this.points, point].sort(([a], [b]) => a - b);
    this.edit(points);
    this.plot.handles[points.indexOf(point)]?.focus();
  }

  private addBeside(): void {
    const { points, selected, plot } = this;
    const [x, y] = points[selected];
    const other = points[selected + 1] ?? points[selected - 1];
    const middle = other ? snap((x + other[0]) / 2, plot.x.step) : x + 1;
    this.add([middle, snap(libraryCurve(points)?.at(middle) ?? y, plot.y.step)]);
  }

  private remove(): void {
    if (this.points.length < 2) return;
    this.edit(this.points.filter((_, index) => index !== this.selected));
    this.plot.handles[this.selected].focus();
  }
}
