import { button, element } from "../../../../packages/editor/src/ui/dom.js";
import { FAULT_LOOKS } from "../../../../packages/survey/src/faultLooks.js";
import type { Place, Survey } from "../../../../packages/survey/src/result.js";

const percent = (share: number): string => `${Number((100 * share).toFixed(1))}%`;

export function summaryOf({ ground, findings: [{ places, totals }] }: Survey): string {
  const found = places.length === 1 ? "1 place" : `${places.length || "No"} places`;
  return (
    `${found}. Players covered ${percent(ground.covered)} of ${Math.round(ground.area)} m². ` +
    `Crowded in ${percent(totals.crowded)} of frames, and hidden in ${percent(totals.hidden)}.`
  );
}

/** One place in the list. */
export function rowFor(place: Place, rank: number, visit: () => void, replay: () => void): HTMLElement {
  const { fault, mesh, remedy, position, severity, recording } = place;
  const { label, colour } = FAULT_LOOKS[fault];
  const badge = element("span", { className: "rank" }, String(rank));
  badge.style.borderColor = colour;
  const where = `at ${position.map((part) => Number(part.toFixed(1))).join(", ")} · ${severity.toFixed(1)} s`;
  const words = element(
    "span",
    {},
    element("b", {}, label),
    mesh !== null && element("code", {}, mesh),
    element("small", { title: "Where the feet were, and about how long the picture was bad" }, where),
    element("span", { className: "remedy" }, remedy),
  );
  const go = element("button", { type: "button", className: "place", title: "Go there", onclick: visit }, badge, words);
  return element("li", {}, go, recording && button("Watch", "Open its recording at the worst moment", replay));
}
