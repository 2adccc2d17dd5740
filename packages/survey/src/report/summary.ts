import { FAULT_LOOKS } from "../faultLooks.js";
import type { Fault, Findings, Survey, Totals } from "../result.js";
import { figure, html, type Markup } from "./markup.js";

const percent = (share: number): string => (share > 0 && share < 5e-5 ? "<0.01%" : `${figure(100 * share, 2)}%`);

const TOTALS: [fault: Fault, unit: string, read: (totals: Totals) => string][] = [
  ["inWall", "frames", ({ inWall }) => figure(inWall)],
  ["crowded", "of frames", ({ crowded }) => percent(crowded)],
  ["hidden", "or off screen", ({ hidden }) => percent(hidden)],
  ["pop", "a minute", ({ pops }) => figure(pops, 2)],
  ["flicker", "a minute", ({ flickers }) => figure(flickers, 2)],
];

/** A fault's shape, with a place's number in it if there is one. */
export function drawSign(fault: Fault, number?: number): Markup {
  const { shape, colour, ink } = FAULT_LOOKS[fault];
  return html`<path d="${shape}" fill="${colour}" />${number && html`<text fill="${ink}">${number}</text>`}`;
}

export function drawIcon(fault: Fault, number?: number): Markup {
  return html`<svg class="icon" viewBox="-17 -17 34 34" aria-hidden="true">${drawSign(fault, number)}</svg>`;
}

export function writeTotals({ findings }: Survey): Markup {
  const heads = TOTALS.map(([fault, unit]) => {
    const { label, meaning } = FAULT_LOOKS[fault];
    return html`<th scope="col" title="${meaning}">${drawIcon(fault)} ${label}<small>${unit}</small></th>`;
  });
  const row = ({ asset, totals, places }: Findings): Markup =>
    html`<tr>
      <th scope="row">${asset}</th>
      <td>${figure(places.length)}</td>
      ${TOTALS.map(([, , read]) => html`<td>${read(totals)}</td>`)}
      <td>${figure(totals.reach, 2)} m</td>
    </tr>`;
  return html`<div class="totals">
    <table>
      <tr>
        <th scope="col">Asset</th>
        <th scope="col">Places<small>with trouble</small></th>
        ${heads}
        <th scope="col">Reach<small>from the head</small></th>
      </tr>
      ${findings.map(row)}
    </table>
  </div>`;
}

export function writeCoverage({ ground, findings }: Survey): Markup {
  const { minutes = 0, frames = 0 } = findings.at(0)?.totals ?? {};
  // Rounded down, so that 100% means all.
  const covered = figure(Math.floor(1000 * ground.covered) / 10, 1);
  return html`<p>
    Players passed within 1 m of <b>${covered}%</b> of the <b>${figure(ground.area)} m²</b> that can be reached, in
    ${figure(minutes, 1)} minutes of play (${figure(frames)} frames).
    ${ground.unreachableArea >= 1 && `Another ${figure(ground.unreachableArea)} m² cannot be reached.`}
  </p>`;
}

export function writeSettings({ settings }: Survey): Markup {
  const { height, radius, step, slope, jump, drop, speed, fps, aspectRatio, seed } = settings;
  const [high, wide, up, leap, down, pace] = [height, radius, step, jump, drop, speed].map((each) => figure(each, 2));
  return html`<p>
    The character is ${high} m high, with a radius of ${wide} m. It runs at ${pace} m/s, climbs steps of ${up} m and
    slopes of ${figure(slope)}°, jumps ${leap} m and drops ${down} m. ${fps} frames a second, aspect ratio
    ${figure(aspectRatio, 2)}, seed ${seed}. Severity is about the seconds of bad picture that the players had at a
    place.
  </p>`;
}
