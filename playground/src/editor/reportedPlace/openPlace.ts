import { addOrigin } from "../../../../packages/editor/src/panels/recording/recordingFile.js";
import type { Level } from "../../levels/level.js";
import { startOrGoBack } from "../ownLevel/ownLevel.js";
import type { Workspace } from "../workspace.js";
import { createPlainLevel } from "./plainLevel.js";
import { checkHandover, unpackLevel, unpackRecording } from "./readHandover.js";

/** The last level that a report gave, which its other places need not load again. */
let last: { level: Level; key: string } | undefined;

/** Plays a report's level, and shows a place's recording on it, paused at its worst moment. */
export async function openPlace(workspace: Workspace, message: Record<string, unknown>): Promise<void> {
  const handover = checkHandover(message);
  const { levelName, fileName, frame, caption } = handover;
  const recording = addOrigin(await unpackRecording(handover), levelName);
  const key = [levelName, handover.level, handover.triangles].join("\n");
  if (last?.key !== key || last.level !== workspace.game.level) {
    const level = createPlainLevel(levelName, await unpackLevel(handover), workspace.game.level.cameraAsset);
    await startOrGoBack(workspace, level);
    last = { level, key };
  }
  await workspace.openRecording!(fileName, recording, frame);
  // A warning stays until it is closed, and this tab may not be in front yet.
  workspace.warn(`${caption} The editor still has its own asset: drop yours in to edit it.`);
}
