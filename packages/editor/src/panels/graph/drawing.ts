import type { Point } from "@dagrejs/dagre";
import type { CameraAssetIssue } from "babylon-gameplay-cameras";
import { element, shape } from "../../ui/dom.js";
import type { JsonPath } from "../../model/jsonEdits.js";
import { arrange } from "./layout.js";
import type { Card, Part } from "./model.js";
import { pathText, startsWith } from "../../model/tree.js";

export interface DrawnPart {
  part: Part;
  /** Its path as the library writes it. */
  place: string;
  element: HTMLElement;
  wires: SVGElement[];
  /** The faults or warnings that are about it. */
  messages: string[];
}

export interface DrawnCard {
  card: Card;
  element: HTMLElement;
  head: DrawnPart;
  parts: DrawnPart[];
  gauge?: { bar: HTMLElement; figure: HTMLElement };
}

/** How far a link between two rigs swings out, beside their column. */
const LOOP_WIDTH = 22;
const STRIP_GAP = 6;
const PART_CLASSES = { rig: "graph-node", names: "graph-chip", director: "graph-row", list: "graph-row" };

/** The cards as elements, and the wires between them. */
export class Drawing {
  readonly element: HTMLElement = element("div", { className: "graph-drawing" });
  readonly cards: DrawnCard[];
  readonly parts: DrawnPart[] = [];
  private readonly wires = shape("svg");

  constructor(
    cards: Card[],
    private readonly onPick: (path: JsonPath) => void,
    private readonly onAdd: (card: JsonPath, anchor: HTMLElement) => void,
  ) {
    this.cards = cards.map((card) => this.drawCard(card));
    this.element.append(this.wires, ...this.cards.map((card) => card.element));
  }

  /** Measures the cards, so they must be in the page. */
  layOut(): void {
    const cards = this.cards.filter(({ card }) => card.kind !== "names");
    const rigColumn = 1 + Math.max(...cards.map(({ card }) => card.depth));
    const boxes = cards.map(({ card, element: { offsetWidth: width, offsetHeight: height } }) => ({
      width,
      height,
      column: card.kind === "rig" ? rigColumn : card.depth,
    }));
    const indices = new Map(cards.map(({ card }, index) => [JSON.stringify(card.path), index]));
    const links = cards.flatMap(({ parts }, from) =>
      parts.flatMap((source) => {
        source.wires = [];
        const targets = (source.part.links ?? []).flatMap((path) => indices.get(JSON.stringify(path)) ?? []);
        return targets.map((to) => ({ source, from, to, isLoop: boxes[from].column === boxes[to].column }));
      }),
    );
    const forward = links.filter(({ isLoop }) => !isLoop).map(({ from, to }): [number, number] => [from, to]);
    const { width, height, corners, waypoints } = arrange(boxes, forward);
    corners.forEach(({ x, y }, index) => Object.assign(cards[index].element.style, { left: `${x}px`, top: `${y}px` }));

    const port = (index: number, row: HTMLElement, isRight: boolean): Point => ({
      x: corners[index].x + (isRight ? boxes[index].width : 0),
      y: corners[index].y + 1 + row.offsetTop + row.offsetHeight / 2,
    });
    this.wires.replaceChildren();
    for (const { source, from, to, isLoop } of links) {
      const [start, end] = [port(from, source.element, true), port(to, cards[to].head.element, isLoop)];
      const line = isLoop ? loop(start, end, width) : curve([start, ...waypoints(from, to), end]);
      const back = isLoop ? 5 : -5;
      const wire = shape("path", { d: `${line} m${back},-3 l${-back},3 l${back},3` });
      wire.classList.toggle("uses", isLoop);
      source.wires.push(this.wires.appendChild(wire));
    }
    const margin = forward.length < links.length ? LOOP_WIDTH : 0;
    // The parameters and the zones lie in strips under the rest.
    let bottom = height;
    for (const { element: strip } of this.cards.filter(({ card }) => card.kind === "names")) {
      Object.assign(strip.style, { top: `${bottom + STRIP_GAP}px`, width: `${width}px` });
      bottom += STRIP_GAP + strip.offsetHeight;
    }
    Object.assign(this.element.style, { width: `${width + margin}px`, height: `${bottom}px` });
  }

  /** Marks the innermost part that holds the path, and gives it. */
  showSelection(path: JsonPath | undefined): DrawnPart | undefined {
    const selected = this.innermost(({ part }) => !!path && startsWith(path, part.path));
    for (const drawn of this.parts) drawn.element.ariaCurrent = drawn.place === selected?.place ? "true" : null;
    return selected;
  }

  /** An asset that has faults has no warnings. */
  showIssues(faults: readonly CameraAssetIssue[], warnings: readonly CameraAssetIssue[]): void {
    const issues = [...faults, ...warnings];
    const owners = issues.map(({ path }) =>
      this.innermost(({ place }) => path.startsWith(place) && /^$|^[.[]/.test(path.slice(place.length))),
    );
    for (const drawn of this.parts) {
      const { label, detail, hint } = drawn.part;
      const messages = issues.filter((_, index) => owners[index] === drawn).map(({ message }) => message);
      drawn.messages = messages;
      drawn.element.classList.toggle("faulty", messages.length > 0 && faults.length > 0);
      drawn.element.classList.toggle("warned", messages.length > 0 && faults.length === 0);
      drawn.element.title = messages.join("\n") || hint || `${label} ${detail ?? ""}`;
    }
  }

  private innermost(holds: (drawn: DrawnPart) => boolean): DrawnPart | undefined {
    return this.parts.filter(holds).sort((a, b) => b.part.path.length - a.part.path.length)[0];
  }

  private drawPart(part: Part, className: string): DrawnPart {
    const made = element(
      "button",
      { type: "button", className: `graph-part ${className}`, onclick: () => this.onPick(part.path) },
      element("span", {}, part.label),
      part.detail && element("small", {}, part.detail),
    );
    if (part.isState) made.append(element("i", { className: "graph-port", title: "Drag to another state" }));
    made.classList.toggle("move", !!part.isMove);
    made.classList.toggle("disabled", !!part.isDisabled);
    const drawn = { part, place: (made.dataset.path = pathText(part.path)), element: made, wires: [], messages: [] };
    this.parts.push(drawn);
    return drawn;
  }

  private drawCard(card: Card): DrawnCard {
    const head = this.drawPart(card, "graph-title");
    const header = element("div", { className: "graph-header" }, head.element);
    const parts = card.parts.map((part) => this.drawPart(part, PART_CLASSES[card.kind]));
    const body = element("div", { className: "graph-body" }, ...parts.map((part) => part.element));
    const made = element("div", { className: `graph-card graph-${card.kind}` }, header, body);
    if (card.adds) {
      const title = `Add ${card.adds} to ${card.label}`;
      const add = element("button", { type: "button", className: "graph-add", title, ariaLabel: title }, "+");
      add.onclick = (): void => this.onAdd(card.path, add);
      (card.kind === "rig" || card.kind === "names" ? body : header).append(add);
    }
    if (card.kind !== "rig") return { card, element: made, head, parts };

    const gauge = { bar: element("i"), figure: element("span", { className: "graph-weight" }) };
    const badges = (card.badges ?? []).map((badge) => this.drawPart(badge, "graph-badge").element);
    header.append(...badges, element("span", { className: "graph-gauge" }, gauge.bar), gauge.figure);
    return { card, element: made, head, parts, gauge };
  }
}

function curve([start, ...rest]: Point[]): string {
  const legs = rest.map(({ x, y }, index) => {
    const before = rest[index - 1] ?? start;
    const bend = Math.max(before.x, x - 28);
    return `H${bend} C${bend + (x - bend) / 2},${before.y} ${bend + (x - bend) / 3},${y} ${x},${y}`;
  });
  return `M${start.x},${start.y} ${legs.join(" ")}`;
}

function loop(start: Point, end: Point, right: number): string {
  const far = right + LOOP_WIDTH * 1.25;
  return `M${start.x},${start.y} H${right} C${far},${start.y} ${far},${end.y} ${right},${end.y} H${end.x}`;
}
