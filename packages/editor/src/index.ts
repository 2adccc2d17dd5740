import type { CameraSystem } from "babylon-gameplay-cameras";
import { dockEditor } from "./dock/dockEditor.js";
import { checkKeys, isCameraSystem, isDisposed } from "./internals.js";

// The build makes the entry's declarations from this file alone, so every public type is written here.

export interface EditorOptions {
  /** Starts folded away, as a button at the window's edge. Default: false. */
  folded?: boolean;
  /** The name that Save suggests. Default: "camera.json". */
  fileName?: string;
}

export interface CameraEditor {
  /** Whether it is folded away. Edits and pins hold meanwhile. */
  folded: boolean;
  /** Takes away all that the editor added, and leaves the edited assets running. It also goes with its camera system. */
  dispose(): void;
}

const shown = new WeakSet<CameraSystem>();

/** Docks the editor over a running game. */
export function showEditor(cameras: CameraSystem, options: EditorOptions = {}): CameraEditor {
  checkKeys("showEditor", options, ["folded", "fileName"]);
  const { folded = false, fileName = "camera.json" } = options;
  const refuse = (reason: string): Error => new Error(`showEditor: ${reason}.`);
  if (!isCameraSystem(cameras)) throw refuse("the first argument must be a CameraSystem");
  if (isDisposed(cameras)) throw refuse("the camera system is disposed");
  if (shown.has(cameras)) throw refuse("this camera system already has an editor: dispose that one first");
  if (typeof folded !== "boolean") throw refuse("folded must be true or false");
  if (typeof fileName !== "string" || fileName === "") throw refuse('fileName must be a name, such as "camera.json"');
  if (!globalThis.document?.body) throw refuse("it needs a page");

  const { dock, mount } = dockEditor(cameras, fileName);
  dock.isFolded = folded;
  shown.add(cameras);
  mount.onDispose(() => shown.delete(cameras));
  return {
    get folded() {
      return dock.isFolded;
    },
    set folded(value) {
      dock.isFolded = value;
    },
    dispose: () => mount.dispose(),
  };
}
