import type { Workspace } from "../model/workspace.js";
import type { Mount } from "./mount.js";
import { throttled } from "./throttled.js";

const INTERVAL_MS = 70;

/** Calls back after frames, at a pace that the eye can follow. The last frame is never missed. */
export function followFrames(workspace: Workspace, mount: Mount, refresh: () => void): void {
  const run = (): void => {
    if (!mount.signal.aborted && workspace.isRunning) refresh();
  };
  mount.observe(workspace.onFrame, throttled(run, INTERVAL_MS));
}
