import type { Level } from "../../../level/src/index.js";
import { FAULT_LOOKS } from "../faultLooks.js";
import type { Place, Survey } from "../result.js";
import { html } from "./markup.js";

export interface ReportInput {
  levelName: string;
  level: Level;
  survey: Survey;
  /** The playground's address. By default, that of `npm start`. */
  playground?: string;
  /** Those that a baseline lacks. */
  newPlaces?: ReadonlySet<Place>;
}

/** A survey as one HTML page, which fetches nothing. */
export async function writeReport({ levelName, survey }: ReportInput): Promise<string> {
  const item = ({ fault, remedy }: Place) => html`<li>${FAULT_LOOKS[fault].label}: ${remedy}</li>`;
  const lists = survey.findings.map(
    ({ asset, places }) =>
      html`<h2>${asset}</h2>
        <ol>
          ${places.map(item)}
        </ol>`,
  );
  return html`<!doctype html><meta charset="utf-8" /><title>${levelName}</title>${lists}`.source;
}
