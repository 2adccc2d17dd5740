import type { Fault, Findings, Place } from "../../../survey/src/result.js";
import { counted, printable } from "../files.js";
import type { Outcome } from "./outcome.js";

const MOST_LISTED = 5;

const FAULT_NAMES: Record<Fault, string> = {
  inWall: "In a wall",
  crowded: "Crowded",
  hidden: "Hidden",
  offScreen: "Off screen",
  pop: "Pops",
  flicker: "Flickers",
};

const percent = (share: number, digits: number): string => `${(100 * share).toFixed(digits)}%`;

const COLUMNS: [heading: string, show: (findings: Findings) => string][] = [
  ["Places", ({ places }) => String(places.length)],
  ["In a wall", ({ totals }) => String(totals.inWall)],
  ["Crowded", ({ totals }) => percent(totals.crowded, 2)],
  ["Hidden", ({ totals }) => percent(totals.hidden, 2)],
  ["Pops/min", ({ totals }) => totals.pops.toFixed(1)],
  ["Flickers/min", ({ totals }) => totals.flickers.toFixed(1)],
  ["Reach", ({ totals }) => `${totals.reach.toFixed(2)} m`],
];

function tableOf(all: readonly Findings[]): string[] {
  const rows = [
    [...COLUMNS.map(([heading]) => heading), "Asset"],
    ...all.map((findings) => [...COLUMNS.map(([, show]) => show(findings)), findings.asset]),
  ];
  const widths = COLUMNS.map((_, at) => Math.max(...rows.map((row) => row[at].length)));
  return rows.map((row) => row.map((text, at) => text.padStart(widths[at] ?? 0)).join("  "));
}

/** The worst places, or with a baseline the worst new ones. Each keeps its rank in the report. */
function listOf({ asset, places }: Findings, newPlaces: ReadonlySet<Place> | undefined): string[] {
  const listed = places.filter((place) => newPlaces?.has(place) ?? true);
  if (listed.length === 0) return newPlaces ? ["No place is new."] : [];
  const lines = listed.slice(0, MOST_LISTED).flatMap((place) => {
    const { fault, position, mesh, remedy } = place;
    const rank = String(places.indexOf(place) + 1).padStart(3);
    // As --start takes it.
    const where = position.map((metres) => Math.round(10 * metres) / 10).join();
    return [`${rank}. ${FAULT_NAMES[fault]} at ${where}${mesh === null ? "" : `, by "${mesh}"`}`, `     ${remedy}`];
  });
  if (listed.length > MOST_LISTED) lines.push(`     And ${listed.length - MOST_LISTED} more.`);
  return [`The ${newPlaces ? "new" : "worst"} places of ${asset}:`, ...lines];
}

export function summarise({ levelFile, survey, newPlaces }: Outcome, reportPath: string | undefined): string {
  const { ground, findings, notes } = survey;
  const played = counted(Number(findings[0].totals.minutes.toFixed(1)), "minute");
  const paragraphs = [
    [`${levelFile}: ${played} of play covered ${percent(ground.covered, 1)} of ${Math.round(ground.area)} m².`],
    tableOf(findings),
    listOf(findings[0], newPlaces),
    notes.map((note) => `Note: ${note}`),
    reportPath ? [`The report is ${reportPath}`] : [],
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.map(printable).join("\n"))
    .join("\n\n");
}
