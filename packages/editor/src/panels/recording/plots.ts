import { element, shape } from "../../ui/dom.js";
import type { View } from "./gaps.js";
import type { Track } from "./track.js";

const MOST_POINTS = 600;
/** In metres. Without these, rounding errors and a still camera would fill their plots. */
const LEAST_DISTANCE = 0.05;
const LEAST_SPAN = 4;

/** The gap between the two cameras over the timeline. Each point is its stretch's largest, so no spike is lost. */
export function plotGaps(sizes: readonly number[], largest: number): SVGElement {
  const lastFrame = sizes.length - 1;
  const stride = Math.ceil(sizes.length / MOST_POINTS);
  const top = 1.15 * Math.max(largest, LEAST_DISTANCE);
  const points: string[] = [];
  for (let frame = 0; frame <= lastFrame; frame += stride) {
    points.push(`${frame / (lastFrame || 1)},${1 - Math.max(...sizes.slice(frame, frame + stride)) / top}`);
  }
  return shape(
    "svg",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none", class: "edited" },
    shape("polygon", { points: `0,1 ${points.join(" ")} 1,1` }),
    shape("polyline", { points: points.join(" ") }),
  );
}

/** The cameras' paths from above, with +Z up, and a dot on each for the frame that is shown. */
export class PathMap {
  readonly root: HTMLElement = element("figure", { className: "path-map" });
  private dots: { track: Track; dot: SVGElement }[] = [];

  draw(recorded: Track, edited: Track): void {
    const all = [...recorded.views, ...edited.views].map(({ position }) => position);
    const [low, high] = [all[0].clone(), all[0].clone()];
    for (const position of all) {
      low.minimizeInPlace(position);
      high.maximizeInPlace(position);
    }
    const span = 1.2 * Math.max(high.x - low.x, high.z - low.z, LEAST_SPAN);
    const viewBox = [(low.x + high.x - span) / 2, -(low.z + high.z + span) / 2, span, span].join(" ");

    this.dots = [];
    const groups = Object.entries({ recorded, edited }).map(([name, track]) => {
      const stride = Math.ceil(track.views.length / MOST_POINTS);
      const points = track.views.filter((_, frame) => frame % stride === 0).map(fromAbove);
      const dot = shape("circle", { r: span / 40 });
      this.dots.push({ track, dot });
      return shape("g", { class: name }, shape("polyline", { points: points.join(" ") }), dot);
    });
    const caption = element("figcaption", {}, `From above, ${span.toFixed(span < 10 ? 1 : 0)} m across`);
    this.root.replaceChildren(shape("svg", { viewBox }, ...groups), caption);
  }

  mark(frame: number): void {
    for (const { track, dot } of this.dots) {
      dot.setAttribute("transform", `translate(${fromAbove(track.views[frame])})`);
    }
  }
}

function fromAbove({ position: { x, z } }: View): string {
  return `${x},${-z}`;
}
