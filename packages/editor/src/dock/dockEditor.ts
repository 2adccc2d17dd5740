import type { CameraSystem } from "babylon-gameplay-cameras";
import type { EditorHost } from "../host.js";
import { AssetFinder } from "../model/assetFinder.js";
import { FileLink } from "../model/fileLink.js";
import { Workspace } from "../model/workspace.js";
import { Mount } from "../ui/mount.js";
import { mountNotices } from "../ui/notices.js";
import themeStyle from "../ui/theme.css?inline";
import { ContextPicker } from "./contextPicker.js";
import dockStyle from "./dock.css?inline";
import { Dock } from "./dock.js";
import { fileStatus } from "./fileStatus.js";
import { fitErrorOverlay } from "./fitErrorOverlay.js";
import { keepInput } from "./keepInput.js";
import { mountPanels } from "./mountPanels.js";
import { saveAsset } from "./save.js";

/** In seconds. A longer frame, as after a stall, slows a replay instead. */
const LONGEST_FRAME = 0.1;

/** Any game as a host. It plays on under a replay, since only the game knows how to stand still. */
function hostFor(cameras: CameraSystem, dock: Dock): EditorHost {
  return {
    cameras,
    title: document.title || "Untitled",
    root: dock.root,
    inputArea: dock.root,
    place: (name) => dock.place(name),
    save: saveAsset,
    beginReplay(advance) {
      let previous = performance.now();
      const observer = cameras.camera.getScene().onBeforeRenderObservable.add(() => {
        const now = performance.now();
        advance(Math.min((now - previous) / 1000, LONGEST_FRAME));
        previous = now;
      });
      return () => observer.remove();
    },
  };
}

/** Lays the editor over a game, until the mount is disposed. */
export function dockEditor(cameras: CameraSystem, fileName: string): { dock: Dock; mount: Mount } {
  const dock: Dock = new Dock(() => workspace.focusGame());
  const workspace = new Workspace(hostFor(cameras, dock));
  const mount = new Mount(workspace.host);
  mount.style(themeStyle);
  mount.style(dockStyle);
  keepInput(dock.root, mount);
  document.body.append(dock.element);
  fitErrorOverlay(dock.place("view"), mount);

  mountNotices(workspace, mount);
  const files = new FileLink(workspace);
  mount.listen(window, "pagehide", () => files.keepDrafts());
  mount.onDispose(() => files.dispose());
  const finder = new AssetFinder(workspace, fileName, files);
  const picker = new ContextPicker(workspace);
  dock.addToHeader(picker.element);
  dock.addToHeader(fileStatus(workspace, mount));
  finder.update();
  picker.refresh();
  const follow = (): void => {
    if (!workspace.isRunning) mount.dispose();
    else if (finder.update()) picker.refresh();
  };
  const scene = cameras.camera.getScene();
  // Ahead of the camera's update, so that a new context has the edits in its first frame.
  mount.observe(scene.onBeforeRenderTargetsRenderObservable, follow, true);
  // A game that is not drawing may have changed its contexts too.
  for (const type of ["pointerdown", "keydown"] as const) mount.listen(dock.root, type, follow, true);
  mount.observe(workspace.onEdited, () => picker.refresh());
  mount.observe(scene.onDisposeObservable, () => mount.dispose());
  mount.observe(cameras.camera.onDisposeObservable, () => mount.dispose());
  mount.onDispose(workspace.watchGame());

  mountPanels(workspace, mount);
  mount.onDispose(() => {
    for (const { pins, lostNames } of workspace.assets) {
      pins.release();
      lostNames.release();
    }
    dock.element.remove();
  });
  return { dock, mount };
}
