import type { Commands } from "./commands.js";
import { trackDrag, type Viewport } from "./viewport.js";

/** Lets nodes be dragged along their rig, and edited by keys. */
export function listenForNodeGestures({ element: frame, content }: Viewport, commands: Commands): void {
  content.addEventListener("pointerdown", (press) => {
    const node = (press.target as Element).closest<HTMLElement>(".graph-node");
    if (!node || press.button !== 0 || !commands.isEnabled) return;
    press.stopPropagation();
    dragNode(press, node, frame, commands);
  });

  frame.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || !commands.node) return;
    const step = Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft");
    if (step && (event.altKey || event.shiftKey)) commands.move(step);
    else if (step) selectNeighbour(content, step);
    else if (event.key === "Delete" || event.key === "Backspace") commands.remove();
    else if (event.key.toLowerCase() === "d") commands.toggle();
    else return;
    event.preventDefault();
  });
}

function selectNeighbour(content: HTMLElement, step: number): void {
  const nodes = [...content.querySelectorAll<HTMLElement>(".graph-node")];
  nodes[nodes.findIndex(({ ariaCurrent }) => ariaCurrent) + step]?.click();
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
