import { readFileSync, writeFileSync } from "node:fs";
import type { Timing } from "./measure.js";

const printed = new Map<string, string>();

/** Two or three digits that mean something. */
export function figure(value: number): string {
  return value.toLocaleString(
    "en",
    value < 10 ? { minimumFractionDigits: 1, maximumFractionDigits: 1 } : { maximumFractionDigits: 0 },
  );
}

export const timeCell = ({ typical, slowest }: Timing): string => `${figure(typical)} (${figure(slowest)})`;

/** Prints a Markdown table, so that the manual can take it as it is. */
export function printTable(title: string, rows: readonly (readonly string[])[]): void {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length), 3));
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]))).join(" | ")} |`;
  const rule = widths.map((width, column) => (column === 0 ? "-".repeat(width) : `${"-".repeat(width - 1)}:`));
  const table = [rows[0], rule, ...rows.slice(1)].map(line).join("\n");
  printed.set(title, table);
  console.log(`\n### ${title}\n\n${table}`);
}

/** Puts each table that was printed into a page, in place of the one right under the same heading. */
export function writeTables(path: string): void {
  const unplaced = new Map(printed);
  const page = readFileSync(path, "utf8").replace(/^(#+ (.+)\n\n)\|.*(?:\n\|.*)*/gm, (old, heading, title) =>
    unplaced.delete(title) ? heading + printed.get(title) : old,
  );
  if (unplaced.size > 0) throw new Error(`${path} has no table under the heading "${[...unplaced.keys()][0]}".`);
  writeFileSync(path, page);
}
