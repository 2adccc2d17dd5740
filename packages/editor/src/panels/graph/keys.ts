import type { Commands } from "./commands.js";
import type { Offers } from "./offers.js";

const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

/** The graph's shortcuts, its context menu, and renaming by a double click. */
export function listenForKeys(frame: HTMLElement, commands: Commands, offers: Offers): void {
  const anchor = (): HTMLElement => commands.selected?.element ?? frame;
  const partOf = ({ target }: Event): HTMLElement | null => (target as Element).closest(".graph-part");

  frame.addEventListener("keydown", (event) => {
    if (!commands.isEnabled) return;
    const [x, y] = ARROWS.get(event.key) ?? [];
    const key = event.key === "Backspace" ? "Delete" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
    const keys = event.ctrlKey || event.metaKey ? `Ctrl+${key}` : key;
    const action = offers.actionsAt(anchor()).find((each) => each.keys === keys);
    if (x !== undefined && (event.altKey || event.shiftKey)) commands.move(x + y);
    else if (x !== undefined) neighbour(frame, commands.selected?.element, x, y)?.click();
    else if (event.altKey) return;
    else if (action) action.pick();
    else if (keys === "M") offers.actions(anchor());
    else if (keys === "N") offers.anything(anchor());
    else return;
    event.preventDefault();
  });

  // The keys act on the selection, so it follows the Tab key.
  frame.addEventListener("focusin", (event) => {
    const part = partOf(event);
    if (part?.matches(":focus-visible") && !part.ariaCurrent) part.click();
  });
  frame.addEventListener("dblclick", (event) => partOf(event) && offers.rename());
  frame.addEventListener("contextmenu", (event) => {
    const part = partOf(event);
    if (!part) return;
    event.preventDefault();
    part.click();
    const open = (): unknown => setTimeout(() => part.isConnected && offers.actions(part));
    // Some systems ask for the menu while the button is down, and its release would dismiss ours.
    if (event.buttons === 0) open();
    else addEventListener("pointerup", open, { once: true, capture: true });
  });
}

/** Sideways, the next part in reading order. Up or down, the nearest that way. */
function neighbour(frame: HTMLElement, from: HTMLElement | undefined, x: number, y: number): HTMLElement | undefined {
  const parts = [...frame.querySelectorAll<HTMLElement>(".graph-part")];
  if (!from) return parts[0];
  const others = parts.filter((part) => part === from || part.dataset.path !== from.dataset.path);
  if (x !== 0) return others[others.indexOf(from) + x];
  const start = from.getBoundingClientRect();
  const distanceTo = (part: HTMLElement): number => {
    const { top, left, right } = part.getBoundingClientRect();
    const ahead = (top - start.top) * y;
    return ahead > start.height / 2 ? ahead + 4 * Math.max(left - start.left, start.left - right, 0) : Infinity;
  };
  const distances = others.map(distanceTo);
  const least = Math.min(...distances);
  return least < Infinity ? others[distances.indexOf(least)] : undefined;
}
