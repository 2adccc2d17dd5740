import type { Level } from "../../../level/src/index.js";
import { FAULT_LOOKS } from "../faultLooks.js";
import { type Fault, FAULTS, type Place, type Survey } from "../result.js";
import { idOf, writeFindings } from "./findings.js";
import { FORMAT, pack, packLevel, VERSION } from "./handover.js";
import { runMaps } from "./mapScript.js";
import { html, Markup } from "./markup.js";
import { Plan } from "./plan.js";
import { type Cargo, runRecordings } from "./recordingScript.js";
import { STYLE } from "./style.js";
import { drawIcon, writeCoverage, writeSettings, writeTotals } from "./summary.js";

const NPM_START = "http://localhost:5173/";
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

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
export async function writeReport(input: ReportInput): Promise<string> {
  const { levelName, level, survey, playground = NPM_START, newPlaces } = input;
  const plan = new Plan(level, survey);
  // With no "<" in it, no name can end the element.
  const cargo = JSON.stringify(await packCargo(input)).replaceAll("<", "\\u003c");
  const script = `(${runMaps})(${Number(survey.ground.cellSize)});\n(${runRecordings})();`;
  const notes = survey.notes.map((note) => html`<li>${note}</li>`);
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <link rel="icon" href="data:," />
        <title>Camera survey of ${levelName}</title>
        ${new Markup(`<style>${STYLE}</style>`)}
      </head>
      <body>
        <header>
          <h1><small>Camera survey</small> ${levelName}</h1>
          <label>Playground <input id="playground" type="url" size="28" value="${playground}" /></label>
          ${writeCoverage(survey)}
        </header>
        ${writeTotals(survey)}
        ${
          notes.length > 0 &&
          html`<ul class="notes">
            ${notes}
          </ul>`
        }
        ${writeLegend(input)}
        <svg class="shared">
          <defs>
            <pattern id="hatch" width="1" height="1" patternUnits="userSpaceOnUse">
              <path d="M0 0h1v1h-1z" fill="#566173" opacity="0.25" />
              <path d="M0 0l1 1M0 1l1-1" stroke="#1b2430" stroke-width="0.12" shape-rendering="auto" />
            </pattern>
            <path id="start" d="M0-13l3.5 8.5 9 .5-7 6 2.5 9-8-5-8 5 2.5-9-7-6 9-.5z" fill="#1b2430" stroke="#fff" />
            ${plan.drawShared()}
          </defs>
        </svg>
        <main>${survey.findings.map((_, asset) => writeFindings(survey, asset, plan, newPlaces))}</main>
        <footer>${writeSettings(survey)}<span id="status" role="status"></span></footer>
        ${new Markup(`<script type="application/json" id="cargo">${cargo}</script><script>${script}</script>`)}
      </body>
    </html>`.source;
}

function writeLegend({ newPlaces }: ReportInput): Markup {
  const key = (drawing: Markup, label: string): Markup =>
    html`<span><svg class="icon" viewBox="-14 -14 28 28">${drawing}</svg> ${label}</span>`;
  const toggle = (fault: Fault): Markup => {
    const { label, meaning } = FAULT_LOOKS[fault];
    return html`<label title="${meaning}"
      ><input type="checkbox" value="${fault}" autocomplete="off" checked /> ${drawIcon(fault)} ${label}</label
    >`;
  };
  return html`<div class="legend">
    ${FAULTS.map(toggle)} ${key(html`<use href="#start" />`, "Start")}
    ${key(html`<path class="walls" d="M-11 9V-9H11" />`, "Wall")}
    ${key(html`<path d="M-1-1h2v2h-2z" transform="scale(11)" fill="url(#hatch)" />`, "Not passed")}
    ${key(html`<path class="void" d="M-11-11h22v22h-22z" />`, "Out of reach")}
    ${newPlaces && key(html`<circle class="ring" r="13" /><circle r="7" fill="#fff" />`, "New")}
    <small>Stronger colour is more frequent trouble. Lighter ground is higher. Zoom in to number the small pins.</small>
  </div>`;
}

async function packCargo({ levelName, level, survey }: ReportInput): Promise<Cargo> {
  const places: Cargo["places"] = {};
  for (const [asset, findings] of survey.findings.entries()) {
    for (const [index, { recording, fault, mesh, remedy }] of findings.places.entries()) {
      if (!recording) continue;
      const id = idOf(asset, index);
      const blame = mesh === null ? "" : `, by "${mesh}"`;
      places[id] = {
        recording: await pack([recording.text]),
        fileName: `${id}.recording.json`,
        frame: recording.frame,
        caption: `Place ${index + 1} of ${findings.asset}: ${FAULT_LOOKS[fault].label.toLowerCase()}${blame}. ${remedy}`,
      };
    }
  }
  const hasUse = Object.keys(places).length > 0;
  const packed = hasUse ? await packLevel(level, survey.ground.starts[0]) : { level: "", triangles: "" };
  return { shared: { format: FORMAT, version: VERSION, levelName, ...packed }, places };
}
