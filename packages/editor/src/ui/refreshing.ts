import { throttled } from "./throttled.js";
import type { Workspace } from "../model/workspace.js";

const INTERVAL_MS = 70;

/** Calls back after frames, at a pace that the eye can follow. The last frame is never missed. */
export function followFrames(workspace: Workspace, refresh: () => void): void {
  const run = (): void => {
    if (!workspace.game.scene.isDisposed) refresh();
  };
  workspace.onFrame.add(throttled(run, INTERVAL_MS));
}
