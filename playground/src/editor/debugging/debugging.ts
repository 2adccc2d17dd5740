import { type CameraDebugger, showDebugger } from "babylon-gameplay-cameras/debug";
import { button, slot } from "../dom.js";
import type { Workspace } from "../workspace.js";
import "./debugging.css";

/** The switches for the debugger and its free view, which outlast a change of level. */
export function mountDebugging(workspace: Workspace): void {
  let debug: CameraDebugger | undefined;

  const showState = (): void => {
    debuggerButton.ariaPressed = String(Boolean(debug));
    freeButton.ariaPressed = String(Boolean(debug?.freeView));
  };
  const set = (isShown: boolean, freeView: boolean): void => {
    const { cameras, canvas, scene } = workspace.game;
    if (scene.isDisposed) return;
    if (isShown) (debug ??= showDebugger(cameras)).freeView = freeView;
    else {
      debug?.dispose();
      debug = undefined;
    }
    showState();
    canvas.focus({ preventScroll: true });
  };

  const debuggerButton = button("Debugger", "Show the director, layers, nodes, plots and framing zones", () =>
    set(!debug, false),
  );
  const freeButton = button("Free view", "Watch the camera from outside: drag to orbit, scroll to zoom", () =>
    set(true, !debug?.freeView),
  );
  slot("debugging").append(debuggerButton, freeButton);

  workspace.forEachGame(({ cameras }) => {
    debug &&= showDebugger(cameras, { freeView: debug.freeView });
    showState();
  });
  // The debugger's panel has a switch of its own.
  workspace.onFrame.add(showState);
}
