import { printable } from "../files.js";

let shown = "";

/** Keeps one line up to date, on a terminal only. */
export function showProgress(doing: string, share: number): void {
  if (!process.stderr.isTTY) return;
  const line = `${String(Math.floor(100 * share)).padStart(3)}% ${printable(doing)}`;
  // A line that wraps could not be rubbed out.
  show(line.slice(0, (process.stderr.columns || 80) - 1));
}

export function clearProgress(): void {
  show("");
}

function show(line: string): void {
  if (line !== shown) process.stderr.write(`\r${line}\x1b[K`);
  shown = line;
}
