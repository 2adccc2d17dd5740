import { Clock, type FrameRate } from "../../clock.js";
import { button, element } from "../../../../packages/editor/src/ui/dom.js";
import { slot } from "../slot.js";
import type { Workspace } from "../workspace.js";
import "./time.css";

const SPEEDS = [1, 0.5, 0.25, 0.1];
const FRAME_RATES: readonly FrameRate[] = ["native", 15, 30, 60, 144, "uneven"];

/** Pause, single step, slow motion and a simulated frame rate. */
export function mountTime(workspace: Workspace): void {
  const clock = new Clock();
  workspace.forEachGame((game) => (game.clock = clock));

  const setPaused = (isPaused: boolean): void => {
    clock.isPaused = isPaused;
    pause.ariaPressed = String(isPaused);
    badge.hidden = !isPaused;
  };
  const badge = element("div", { className: "paused-badge" }, "Paused");
  const pause = button("Pause", "Stop time. Looking and edits still show. (P)", () => setPaused(!clock.isPaused));
  const step = button("Step", "Play one frame, then pause (.)", () => {
    setPaused(true);
    if (!workspace.game.scene.isDisposed) workspace.game.step(clock.takeStep());
  });
  setPaused(false);

  // The keys stay with the game view, so that one can be held while stepping.
  for (const control of [pause, step]) control.addEventListener("mousedown", (event) => event.preventDefault());
  workspace.game.canvas.addEventListener("keydown", ({ code, repeat, ctrlKey, metaKey, altKey }) => {
    if (ctrlKey || metaKey || altKey) return;
    if (code === "KeyP" && !repeat) pause.click();
    if (code === "Period") step.click();
  });

  const speed = picker("Speed", SPEEDS, nameOfSpeed, (picked) => (clock.speed = picked));
  const rate = picker("Frame rate", FRAME_RATES, nameOfRate, (picked) => (clock.frameRate = picked));
  slot("time").append(pause, step, speed, rate);
  leaveKeysToGame(slot("time"), workspace);
  slot("view").append(badge);
}

/** These controls are used in the midst of play, so they hand the keyboard back. */
function leaveKeysToGame(controls: HTMLElement, workspace: Workspace): void {
  controls.addEventListener("change", () => workspace.focusGame());
  controls.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && workspace.focusGame());
  // A list that is closed with no change keeps the focus, and tells nobody.
  controls.addEventListener("keydown", (event) => {
    if (!/^(Key.|Period|Comma)$/.test(event.code) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    workspace.focusGame();
    workspace.game.canvas.dispatchEvent(new KeyboardEvent("keydown", event));
  });
}

function nameOfSpeed(speed: number): string {
  return `${speed}× speed`;
}

function nameOfRate(rate: FrameRate): string {
  return `${rate === "native" ? "Native" : rate === "uneven" ? "Uneven" : rate} fps`;
}

function picker<T>(label: string, values: readonly T[], name: (value: T) => string, pick: (value: T) => unknown): Node {
  const options = values.map((value) => new Option(name(value), String(value)));
  const select = element("select", { ariaLabel: label, title: label, className: "time-picker" }, ...options);
  select.addEventListener("change", () => {
    select.classList.toggle("changed", select.selectedIndex > 0);
    pick(values[select.selectedIndex]);
  });
  return select;
}
