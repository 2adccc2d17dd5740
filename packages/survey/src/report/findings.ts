import { FAULT_LOOKS } from "../faultLooks.js";
import { FAULTS, type Findings, type Place, type Survey } from "../result.js";
import { counted, figure, html, type Markup } from "./markup.js";
import type { Floor, Plan } from "./plan.js";
import { drawIcon, drawSign } from "./summary.js";

/** In heights of the character. Places of two assets are the same if the ground of one is this near the other. */
const SAME_PLACE = 0.85;

/** The id of a place's item in the list. */
export const idOf = (asset: number, place: number): string => `place-${asset + 1}-${place + 1}`;

/** One asset's maps and its ranked list. */
export function writeFindings(survey: Survey, asset: number, plan: Plan, newPlaces?: ReadonlySet<Place>): Markup {
  const findings = survey.findings[asset];
  const { places } = findings;
  const spots = places.map(({ position }) => plan.locate(position));
  const twins = places.map((place) => findTwins(place, survey, asset));
  const isCompared = survey.findings.length > 1;

  const tagsOf = (index: number): Markup[] => [
    ...(newPlaces?.has(places[index]) ? [html`<span class="tag new">New</span>`] : []),
    ...(isCompared && twins[index].length === 0 ? [html`<span class="tag only">Only this asset</span>`] : []),
    ...twins[index],
  ];
  const items = places.map((place, index) => {
    const floor = plan.floors.length > 1 ? `, floor ${spots[index].floor + 1}` : "";
    return writePlace(place, idOf(asset, index), index + 1, floor, tagsOf(index), places[0].severity);
  });
  const pins = places.map((place, index) => {
    const { left, top } = spots[index];
    const title = `${index + 1}. ${FAULT_LOOKS[place.fault].label}${place.mesh === null ? "" : `: ${place.mesh}`}`;
    const ring = newPlaces?.has(place) && html`<circle class="ring" r="18" />`;
    return html`<a
      class="pin"
      href="#${idOf(asset, index)}"
      tabindex="-1"
      data-fault="${place.fault}"
      data-at="${left} ${top}"
      transform="translate(${left} ${top})"
      ><title>${title}</title><g>${ring}${drawSign(place.fault, index + 1)}</g></a
    >`;
  });
  const pinsOn = (floor: number): Markup[] => pins.filter((_, index) => spots[index].floor === floor);
  const tabs = plan.floors.map(
    (floor, index) =>
      html`<button data-floor="${index}">
        Floor ${index + 1}<small>${heightsOf(floor)} · ${counted(pinsOn(index).length, "place")}</small>
      </button>`,
  );
  const unshared = twins.filter(({ length }) => length === 0).length;
  const counts = [
    counted(places.length, "place"),
    newPlaces && `${places.filter((place) => newPlaces.has(place)).length} new`,
    isCompared && unshared > 0 && `${unshared} only with this asset`,
  ];

  return html`<section class="findings">
    <div class="maps">
      <h2>${findings.asset} <small>${counts.filter(Boolean).join(" · ")}</small></h2>
      ${tabs.length > 1 && html`<nav aria-label="Floors">${tabs}</nav>`}
      <div class="frame">
        ${plan.floors.map((_, floor) => drawMap(survey, findings, plan, floor, pinsOn(floor)))}
        <div class="scale"></div>
        <div class="axes">x → &nbsp; z ↑</div>
        <div class="zoom">
          <button data-zoom="0.5" aria-label="Zoom in">+</button>
          <button data-zoom="2" aria-label="Zoom out">−</button>
          <button data-zoom="Infinity">Fit</button>
        </div>
      </div>
    </div>
    ${
      items.length > 0
        ? html`<ol>
            ${items}
          </ol>`
        : html`<p class="clear">No place with trouble was found.</p>`
    }
  </section>`;
}

function heightsOf({ low, high }: Floor): string {
  return high - low < 0.5 ? `y ${figure(low, 1)} m` : `y ${figure(low, 1)} to ${figure(high, 1)} m`;
}

/** A link to the nearest place of each other asset that is on the same ground. */
function findTwins(place: Place, { findings, settings }: Survey, own: number): Markup[] {
  const reach = SAME_PLACE * settings.height;
  const covers = ({ cells }: Place, { position: [x, y, z] }: Place): boolean =>
    cells.some((cell) => (cell[0] - x) ** 2 + (cell[1] - y) ** 2 + (cell[2] - z) ** 2 <= reach ** 2);
  return findings.flatMap(({ asset, places }, other) => {
    const gapTo = ({ position }: Place): number =>
      Math.hypot(...position.map((part, axis) => part - place.position[axis]));
    const near = other === own ? [] : places.filter((each) => covers(each, place) || covers(place, each));
    const twin = places.indexOf(near.sort((a, b) => gapTo(a) - gapTo(b))[0]);
    return twin < 0
      ? []
      : [html`<a class="tag" href="#${idOf(other, twin)}">Also with ${asset}, as place ${twin + 1}</a>`];
  });
}

function drawMap({ ground }: Survey, findings: Findings, plan: Plan, floor: number, pins: Markup[]): Markup {
  const starts = ground.starts
    .map((start) => plan.locate(start))
    .filter((start) => start.floor === floor)
    .map(({ left, top }) => html`<g class="start" transform="translate(${left} ${top})"><use href="#start" /></g>`);
  // The worst pin is drawn last, on top.
  return html`<svg
    class="map"
    data-floor="${floor}"
    viewBox="${plan.floors[floor].box.join(" ")}"
    aria-label="Map of floor ${floor + 1}"
  >
    <g class="cells">
      ${floor > 0 && html`<use href="#ground-${floor - 1}" opacity="0.3" />`}
      <use href="#ground-${floor}" />
      ${plan.drawTrouble(plan.floors[floor], findings)}
      <use href="#missed-${floor}" />
    </g>
    <use href="#walls-${floor}" />
    ${starts}${pins.reverse()}
  </svg>`;
}

function writePlace(place: Place, id: string, rank: number, floor: string, tags: Markup[], worst: number): Markup {
  const { fault, mesh, frames, severity, recording } = place;
  const [feet, camera] = [place.position, place.camera].map((point) => point.map((each) => each.toFixed(1)).join(", "));
  const faults = FAULTS.filter((each) => frames[each] > 0).map(
    (each) => `${FAULT_LOOKS[each].label.toLowerCase()} ${figure(frames[each])}`,
  );
  const actions = recording
    ? html`<button data-open>Open in the playground</button> <button data-save>Save recording</button>`
    : "Only the worst places have recordings.";
  return html`<li id="${id}" data-fault="${fault}">
    <a class="rank" href="#${id}" aria-label="Show place ${rank} on the map">${drawIcon(fault, rank)}</a>
    <h3>${FAULT_LOOKS[fault].label} ${mesh !== null && html`<code>${mesh}</code>`} ${tags}</h3>
    <span class="severity" title="Severity: about the seconds of bad picture here"
      ><small>severity</small> ${figure(severity, 1)} s<i style="width: ${figure((100 * severity) / worst)}%"></i
    ></span>
    <p>${place.remedy}</p>
    <p class="facts">
      At (${feet})${floor}, with the camera at (${camera}) and a player who ${place.player}. Bad frames:
      ${faults.join(", ")}.
    </p>
    <p class="actions">${actions}</p>
  </li>`;
}
