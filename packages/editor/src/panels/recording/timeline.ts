import { button, download, element } from "../../ui/dom.js";
import { describeGap, type Gap, gapBetween, sizeOf } from "./gaps.js";
import type { Player } from "./player.js";
import { PathMap, plotGaps } from "./plots.js";
import type { Track } from "./track.js";
import type { EditorHost } from "../../host.js";

/** Fills the timeline's place with a player's controls. Returns the way to take them away. */
export function showTimeline(player: Player, note: string, host: EditorHost, close: () => void): () => void {
  const { name, text, track } = player.take;
  const play = button("Play", "Play or pause the recording (P)", () => player.togglePlaying());
  const back = button("‹", "One frame back (,)", () => player.seek(player.frame - 1));
  const forward = button("›", "One frame on (.)", () => player.seek(player.frame + 1));
  [back.ariaLabel, forward.ariaLabel, play.className] = ["Previous frame", "Next frame", "play"];
  const place = element("span", { className: "place" });
  const compare = button("Compare", "Run this play-through under the asset in the editor", () =>
    player.toggleComparing(),
  );
  const save = button("Save recording", "Save it as a file, to open here or replay in a test", () =>
    download(name, text),
  );
  const leave = button("Close", "Go back to the game", close);

  const slider = element("input", { type: "range", min: "0", max: String(track.lastFrame), ariaLabel: "Frame" });
  slider.addEventListener("input", () => player.seek(slider.valueAsNumber));
  const plot = element("div", { className: "plot" });

  const recordedView = button("Recorded", "Show the view as it was recorded", () => player.showEdited(false));
  const editedView = button("Edited", "Show the view under the asset in the editor", () => player.showEdited(true));
  [recordedView.className, editedView.className] = ["recorded", "edited"];
  const apart = element("span", { className: "apart" });
  const largest = button("", "Go to where they differ most", () => player.seek(widestFrame));
  largest.className = "largest";
  const comparison = element("div", { className: "group" }, recordedView, editedView, apart, largest);
  const map = new PathMap();

  let plotted: Track | undefined;
  let gaps: Gap[] = [];
  let widestFrame = 0;
  const drawGaps = (edited: Track): void => {
    gaps = edited.views.map((view, frame) => gapBetween(track.views[frame], view));
    const sizes = gaps.map(sizeOf);
    widestFrame = sizes.reduce((widest, size, frame) => (size > sizes[widest] ? frame : widest), 0);
    plot.replaceChildren(plotGaps(sizes, sizes[widestFrame]));
    map.draw(track, edited);
  };
  const update = (): void => {
    const { frame, edited } = player;
    const [now, end] = [track.times[frame].toFixed(2), track.times[track.lastFrame].toFixed(2)];
    slider.valueAsNumber = frame;
    slider.ariaValueText = place.textContent = `${now} / ${end} s · frame ${frame}`;
    play.textContent = player.isPlaying ? "Pause" : "Play";
    compare.ariaPressed = String(player.isComparing);
    row.ariaBusy = String(player.isBusy);
    comparison.hidden = map.root.hidden = !edited;
    if (edited !== plotted) {
      plotted = edited;
      if (edited) drawGaps(edited);
      else plot.replaceChildren();
    }
    if (!edited) return;
    map.mark(frame);
    recordedView.ariaPressed = String(!player.showsEdited);
    editedView.ariaPressed = String(player.showsEdited);
    apart.textContent = `${describeGap(gaps[frame]).join(", ")} apart`;
    largest.textContent = `Largest ${describeGap(gaps[widestFrame])[0]}`;
  };
  player.onChanged.add(update);

  const row = host.place("timeline");
  row.replaceChildren(
    element(
      "div",
      { className: "group" },
      play,
      back,
      forward,
      element("div", { className: "scrubber" }, plot, slider),
      place,
    ),
    element(
      "div",
      { className: "group" },
      compare,
      comparison,
      element("div", { className: "group push-right" }, save, leave),
    ),
    element("p", { className: "note", hidden: !note }, note),
  );
  host.place("view").append(map.root);

  const keys = new Map(Object.entries({ KeyP: play, Comma: back, Period: forward }));
  const press = (event: KeyboardEvent): void => {
    const control = keys.get(event.code);
    if (!control || event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLSelectElement) return;
    // They would otherwise pause and step the game.
    event.stopPropagation();
    if (!(event.repeat && control === play)) control.click();
  };
  const listeners = new AbortController();
  for (const area of [row, host.place("view")]) {
    area.addEventListener("keydown", press, { capture: true, signal: listeners.signal });
  }

  row.hidden = false;
  slider.focus({ preventScroll: true });
  return () => {
    listeners.abort();
    map.root.remove();
    row.replaceChildren();
    row.hidden = true;
  };
}
