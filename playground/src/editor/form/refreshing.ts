import type { Workspace } from "../workspace.js";

const INTERVAL_MS = 70;

/** Calls back after frames, at a pace that the eye can follow. The last frame is never missed. */
export function followFrames(workspace: Workspace, refresh: () => void): void {
  let last = -Infinity;
  let timer: number | undefined;
  const run = (): void => {
    timer = undefined;
    last = performance.now();
    if (!workspace.game.scene.isDisposed) refresh();
  };
  workspace.onFrame.add(() => {
    if (timer !== undefined) return;
    const wait = last + INTERVAL_MS - performance.now();
    if (wait <= 0) run();
    else timer = window.setTimeout(run, wait);
  });
}
