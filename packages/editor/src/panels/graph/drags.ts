import { isSamePath } from "../../model/places.js";
import { shape } from "../../ui/dom.js";
import type { Commands } from "./commands.js";
import type { DrawnPart } from "./drawing.js";
import type { Offers } from "./offers.js";
import { trackDrag, type Viewport } from "./viewport.js";

/** Lets a node be dragged along its rig, and a state to another, which connects them. */
export function listenForDrags(viewport: Viewport, commands: Commands, offers: Offers, parts: () => DrawnPart[]): void {
  viewport.content.addEventListener("pointerdown", (press) => {
    const pressed = parts().find(({ element }) => element.contains(press.target as Element));
    if (!pressed || press.button !== 0 || !commands.isEnabled) return;
    const { part, element } = pressed;
    if (part.isState) {
      const states = part.path.slice(0, -1);
      const others = parts().filter((other) => other !== pressed && isSamePath(other.part.path.slice(0, -1), states));
      dragState(press, pressed, others, viewport, offers);
    } else if (element.matches(".graph-node")) dragNode(press, element, viewport.element, commands);
    else return;
    press.stopPropagation();
  });
}

function dragState(
  press: PointerEvent,
  from: DrawnPart,
  others: DrawnPart[],
  viewport: Viewport,
  offers: Offers,
): void {
  const line = shape("line");
  const overlay = shape("svg", { class: "graph-connection" }, line);
  let goal: DrawnPart | undefined;
  const mark = (isShown: boolean): void =>
    others.forEach((other) => {
      other.element.classList.toggle("can-drop", isShown);
      other.element.classList.toggle("drop-on", isShown && other === goal);
    });

  const onMove = (dx: number, dy: number): void => {
    const [x, y] = [press.clientX + dx, press.clientY + dy];
    const { left, top } = viewport.element.getBoundingClientRect();
    const ends = { x1: press.clientX - left, y1: press.clientY - top, x2: x - left, y2: y - top };
    for (const [name, value] of Object.entries(ends)) line.setAttribute(name, String(value));
    viewport.element.append(overlay);
    goal = others.find(({ element }) => {
      const box = element.getBoundingClientRect();
      return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
    });
    mark(true);
  };
  trackDrag(press, viewport.element, onMove, (isDropped) => {
    overlay.remove();
    mark(false);
    const to = isDropped && goal;
    // After the release, which would dismiss a menu that was open by then.
    if (to) setTimeout(() => to.element.isConnected && offers.conditions(to.element, from.part.path, to.part.path));
  });
}

function dragNode(press: PointerEvent, node: HTMLElement, frame: HTMLElement, commands: Commands): void {
  const nodes = [...node.parentElement!.querySelectorAll<HTMLElement>(".graph-node")];
  const boxes = nodes.map((other) => other.getBoundingClientRect());
  const from = nodes.indexOf(node);
  const scale = boxes[from].width / node.offsetWidth;
  let to = from;
  const markTarget = (): void =>
    nodes.forEach(({ classList }, index) => {
      classList.toggle("drop-before", index === to && to < from);
      classList.toggle("drop-after", index === to && to > from);
    });

  const onMove = (dx: number, dy: number): void => {
    const [x, y] = [press.clientX + dx, press.clientY + dy];
    const distances = boxes.map(({ left, right, top, bottom }) =>
      Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0)),
    );
    to = distances.indexOf(Math.min(...distances));
    node.classList.add("dragged");
    node.style.translate = `${dx / scale}px ${dy / scale}px`;
    markTarget();
  };
  trackDrag(press, frame, onMove, (isDropped) => {
    const places = to - from;
    to = from;
    markTarget();
    node.classList.remove("dragged");
    node.style.translate = "";
    if (!isDropped || !node.isConnected) return;
    node.click();
    commands.move(places);
  });
}
