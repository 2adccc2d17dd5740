import type { CameraSnapshot } from "babylon-gameplay-cameras";
import { type CameraDebugger, showDebugger } from "babylon-gameplay-cameras/debug";
import { button } from "../../ui/dom.js";
import type { Workspace } from "../../model/workspace.js";
import { hideOverlay, outsideViewOf } from "../../internals.js";
import type { Mount } from "../../ui/mount.js";

interface Debugging {
  readonly show: CameraDebugger["show"];
  readonly showFreeView: () => void;
}

/** The switches for the debugger and its free view, which outlast a change of level. */
export function mountDebugging(workspace: Workspace, mount: Mount): Debugging {
  let debug: CameraDebugger | undefined;
  let snapshots: readonly CameraSnapshot[] | null = null;
  let isShown = false;
  let wasShownLive = false;

  const showState = (): void => {
    debuggerButton.ariaPressed = String(isShown);
    freeButton.ariaPressed = String(Boolean(debug?.freeView));
  };
  const apply = (freeView: boolean): void => {
    if (mount.signal.aborted || !workspace.isRunning) return;
    // It is the debugger that draws a recorded view, so then it stays, unseen.
    if (isShown || snapshots) {
      (debug ??= showDebugger(workspace.host.cameras)).freeView = isShown && freeView;
      outsideViewOf(workspace.host.cameras)?.centreOn(workspace.host.place("view"));
      debug.show(snapshots);
      hideOverlay(debug, !isShown);
    } else {
      debug?.dispose();
      debug = undefined;
    }
    showState();
  };
  const set = (shown: boolean, freeView: boolean): void => {
    isShown = shown;
    apply(freeView);
    if (snapshots) workspace.host.redraw?.();
    workspace.focusGame();
  };

  const debuggerButton = button("Debugger", "Show the director, layers, nodes, plots and framing zones", () =>
    set(!isShown, false),
  );
  const freeButton = button("Free view", "Watch the camera from outside: drag to orbit, scroll to zoom", () =>
    set(true, !debug?.freeView),
  );
  mount.fill("debugging", debuggerButton, freeButton);

  showState();
  mount.onDispose(() => debug?.dispose());
  mount.observe(workspace.onRestarted, () => {
    const freeView = Boolean(debug?.freeView);
    debug = undefined;
    apply(freeView);
  });
  // The debugger's panel has a switch of its own.
  mount.observe(workspace.onFrame, showState);

  const show: Debugging["show"] = (next) => {
    if (next && !snapshots) [wasShownLive, isShown] = [isShown, true];
    if (!next && snapshots) isShown &&= wasShownLive;
    snapshots = next;
    apply(Boolean(debug?.freeView));
  };
  const showFreeView = (): void => {
    isShown = true;
    apply(true);
  };
  return { show, showFreeView };
}
