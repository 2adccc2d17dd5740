import type { JsonPath } from "../../model/jsonEdits.js";
import { button } from "../../ui/dom.js";
import type { DrawnPart } from "./drawing.js";

/** Spells out the faults or warnings of the selection, or else of the first part that has some. A click goes to the next. */
export class IssueLine {
  readonly element: HTMLElement = button("", "Select the next one", () => this.next && this.onPick(this.next));
  private next: JsonPath | undefined;

  constructor(private readonly onPick: (path: JsonPath) => void) {}

  show(parts: DrawnPart[], selected: DrawnPart | undefined, areFaults: boolean): void {
    const marked = parts.filter(({ messages }) => messages.length > 0);
    const at = marked.findIndex((drawn) => drawn === selected);
    const index = Math.max(at, 0);
    const shown = marked.at(index);
    this.next = marked.at((at + 1) % marked.length)?.part.path;
    this.element.hidden = !shown;
    this.element.className = `graph-issue ${areFaults ? "of-faults" : ""}`;
    const count = marked.length > 1 ? `${index + 1} of ${marked.length} · ` : "";
    this.element.textContent = shown ? `${count}${shown.messages.join(" ")}` : "";
  }
}
