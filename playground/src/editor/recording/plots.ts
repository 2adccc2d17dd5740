import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { element } from "../dom.js";
import type { Track } from "./track.js";

const MOST_POINTS = 600;
/** In metres. Without these, rounding errors and a still camera would fill their plots. */
const LEAST_DISTANCE = 0.05;
const LEAST_SPAN = 4;

function svg(tag: string, attributes: Record<string, string>, ...children: SVGElement[]): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** The distance between the two cameras over the timeline. Each point is its stretch's largest, so no spike is lost. */
export function plotDistances({ distances, lastFrame, largestDistance }: Track): SVGElement {
  const stride = Math.ceil(distances.length / MOST_POINTS);
  const top = 1.15 * Math.max(largestDistance, LEAST_DISTANCE);
  const points: string[] = [];
  for (let frame = 0; frame <= lastFrame; frame += stride) {
    points.push(`${frame / (lastFrame || 1)},${1 - Math.max(...distances.slice(frame, frame + stride)) / top}`);
  }
  return svg(
    "svg",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none", class: "edited" },
    svg("polygon", { points: `0,1 ${points.join(" ")} 1,1` }),
    svg("polyline", { points: points.join(" ") }),
  );
}

/** The cameras' paths from above, with +Z up, and a dot on each for the frame that is shown. */
export class PathMap {
  readonly root: HTMLElement = element("figure", { className: "path-map" });
  private dots: { track: Track; dot: SVGElement }[] = [];

  draw(recorded: Track, edited: Track): void {
    const all = [...recorded.positions, ...edited.positions];
    const [low, high] = [all[0].clone(), all[0].clone()];
    for (const position of all) {
      low.minimizeInPlace(position);
      high.maximizeInPlace(position);
    }
    const span = 1.2 * Math.max(high.x - low.x, high.z - low.z, LEAST_SPAN);
    const viewBox = [(low.x + high.x - span) / 2, -(low.z + high.z + span) / 2, span, span].join(" ");

    this.dots = [];
    const groups = Object.entries({ recorded, edited }).map(([name, track]) => {
      const stride = Math.ceil(track.positions.length / MOST_POINTS);
      const points = track.positions.filter((_, frame) => frame % stride === 0).map(fromAbove);
      const dot = svg("circle", { r: String(span / 40) });
      this.dots.push({ track, dot });
      return svg("g", { class: name }, svg("polyline", { points: points.join(" ") }), dot);
    });
    const caption = element("figcaption", {}, `From above, ${span.toFixed(span < 10 ? 1 : 0)} m across`);
    this.root.replaceChildren(svg("svg", { viewBox }, ...groups), caption);
  }

  mark(frame: number): void {
    for (const { track, dot } of this.dots) {
      dot.setAttribute("transform", `translate(${fromAbove(track.positions[frame])})`);
    }
  }
}

function fromAbove({ x, z }: Vector3): string {
  return `${x},${-z}`;
}
