import type { CameraSnapshot } from "babylon-gameplay-cameras";
import { type CameraDebugger, showDebugger } from "babylon-gameplay-cameras/debug";
import { button, slot } from "../../ui/dom.js";
import type { Workspace } from "../../model/workspace.js";
import "./debugging.css";

/** Shows a recorded moment in the view and the debugger, or with null, the live game. */
export type ShowSnapshots = CameraDebugger["show"];

/** The switches for the debugger and its free view, which outlast a change of level. */
export function mountDebugging(workspace: Workspace): ShowSnapshots {
  let debug: CameraDebugger | undefined;
  let snapshots: readonly CameraSnapshot[] | null = null;
  let isShown = false;
  let wasShownLive = false;

  const showState = (): void => {
    debuggerButton.ariaPressed = String(isShown);
    freeButton.ariaPressed = String(Boolean(debug?.freeView));
  };
  const apply = (freeView: boolean): void => {
    const { cameras, scene } = workspace.game;
    if (scene.isDisposed) return;
    // It is the debugger that draws a recorded view, so then it stays, unseen.
    if (isShown || snapshots) {
      (debug ??= showDebugger(cameras)).freeView = isShown && freeView;
      debug.show(snapshots);
    } else {
      debug?.dispose();
      debug = undefined;
    }
    slot("view").classList.toggle("debugger-off", !isShown);
    showState();
  };
  const set = (shown: boolean, freeView: boolean): void => {
    isShown = shown;
    apply(freeView);
    if (snapshots) workspace.game.redraw();
    workspace.game.canvas.focus({ preventScroll: true });
  };

  const debuggerButton = button("Debugger", "Show the director, layers, nodes, plots and framing zones", () =>
    set(!isShown, false),
  );
  const freeButton = button("Free view", "Watch the camera from outside: drag to orbit, scroll to zoom", () =>
    set(true, !debug?.freeView),
  );
  slot("debugging").append(debuggerButton, freeButton);

  workspace.forEachGame(() => {
    const freeView = Boolean(debug?.freeView);
    debug = undefined;
    apply(freeView);
  });
  // The debugger's panel has a switch of its own.
  workspace.onFrame.add(showState);

  return (next) => {
    if (next && !snapshots) [wasShownLive, isShown] = [isShown, true];
    if (!next && snapshots) isShown &&= wasShownLive;
    snapshots = next;
    apply(Boolean(debug?.freeView));
  };
}
