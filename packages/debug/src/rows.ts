import { element, setText } from "./dom.js";

/** One line of the panel. */
export interface Row {
  cells: string[];
  className?: string;
  /** Which cells to dim. */
  isSame?: boolean[];
  depth?: number;
  /** Drawn as a bar behind the text. */
  weight?: number;
  tooltip?: string;
}

/** Elements are reused, so that a tooltip or a scroll position outlives the frame. */
export function showRows(body: HTMLElement, rows: Row[]): void {
  fit(body, rows.length).forEach((line, index) => {
    const { cells, className = "", isSame, depth = 0, weight = 0, tooltip = cells.join(" ") } = rows[index];
    line.className = `row ${className}`;
    line.title = tooltip;
    line.style.setProperty("--depth", String(depth));
    line.style.setProperty("--weight", `${100 * weight}%`);
    fit(line, cells.length).forEach((cell, at) => {
      setText(cell, cells[at]);
      cell.className = isSame?.[at] ? "same" : "";
    });
  });
}

function fit(parent: HTMLElement, count: number): HTMLElement[] {
  while (parent.childElementCount > count) parent.lastElementChild?.remove();
  while (parent.childElementCount < count) parent.append(element("div", ""));
  return [...parent.children] as HTMLElement[];
}

/** A number that never reads as "-0.0". */
export function fixed(value: number, digits: number): string {
  return (Number(value.toFixed(digits)) + 0).toFixed(digits);
}
