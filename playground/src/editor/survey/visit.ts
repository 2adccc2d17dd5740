import { addOrigin } from "../../../../packages/editor/src/panels/recording/recordingFile.js";
import { messageOf } from "../../../../packages/editor/src/ui/dom.js";
import type { Mount } from "../../../../packages/editor/src/ui/mount.js";
import type { Place } from "../../../../packages/survey/src/result.js";
import type { Game } from "../../game.js";
import type { Workspace } from "../workspace.js";
import { walkerOf } from "./job.js";

/** In pixels. A press that moves farther is a drag, which orbits. */
const LONGEST_CLICK = 5;

/** Puts the character at a place, and turns the view to look at it from where the camera was. */
export function goTo(workspace: Workspace, { position, camera }: Place): void {
  const { game } = workspace;
  workspace.closeRecording!();
  walkerOf(game)!.teleport(position);
  game.play.context.setView({ yaw: (Math.atan2(position[0] - camera[0], position[2] - camera[2]) * 180) / Math.PI });
  game.cameras.cut();
  game.redraw();
  workspace.focusGame();
}

/** Opens a place's recording, paused at its worst moment. */
export function watch(workspace: Workspace, { fault, recording }: Place): void {
  const { text, frame } = recording!;
  workspace.openRecording!(`${fault}.recording.json`, addOrigin(text, workspace.host.title), frame).catch(
    (error: unknown) => workspace.warn(messageOf(error)),
  );
}

/** Calls back with a point of the canvas. Under pointer lock a click is the game's own. */
export function onGroundClicked(
  { canvas, cameras }: Game,
  mount: Mount,
  callback: (x: number, y: number) => void,
): void {
  let press: PointerEvent | undefined;
  const follow = ({ clientX, clientY }: PointerEvent): void => {
    if (press && Math.hypot(clientX - press.clientX, clientY - press.clientY) > LONGEST_CLICK) press = undefined;
  };
  mount.listen(canvas, "pointerdown", (event) => (press = event.button === 0 && event.isPrimary ? event : undefined));
  mount.listen(canvas, "pointermove", follow);
  mount.listen(canvas, "pointerup", ({ offsetX, offsetY }) => {
    if (press && !cameras.input.pointerLock) callback(offsetX, offsetY);
    press = undefined;
  });
}
