import { slot } from "./editor/slot.js";
import { Drafts } from "./editor/files/drafts.js";
import { followShareLinks, mountSourcePicker } from "./editor/files/sources.js";
import { Workspace } from "./editor/workspace.js";
import { takeDroppedFiles } from "./editor/ownLevel/ownLevel.js";
import { takeReportedPlaces } from "./editor/reportedPlace/takeReportedPlaces.js";
import type { Game } from "./game.js";
import { Hud } from "./hud.js";
import { DEFAULT_LEVEL, findLevel } from "./levels/registry.js";

declare global {
  interface Window {
    /** For the browser's console and for tests. */
    game?: Game;
    workspace?: Workspace;
  }
}

const query = new URLSearchParams(location.search);
const levelName = query.get("level") ?? DEFAULT_LEVEL;
const hud = new Hud(levelName, (picked) => {
  query.set("level", picked);
  location.href = `?${query}`;
});

/** A wide window always shows the editor. A narrow one is for playing, and shows it on request. */
async function offerEditor(workspace: Workspace): Promise<void> {
  const isWide = matchMedia("(min-width: 900px) and (min-height: 520px)");
  const toggle = slot("edit");
  let mounting: Promise<void> | undefined;
  const show = async (): Promise<void> => {
    const isShown = isWide.matches || toggle.ariaPressed === "true";
    document.body.className = isWide.matches ? "wide" : isShown ? "stacked" : "";
    if (isShown) await (mounting ??= import("./editor/panels.js").then(({ mountPanels }) => mountPanels(workspace)));
  };
  isWide.addEventListener("change", show);
  toggle.addEventListener("click", () => {
    toggle.ariaPressed = String(toggle.ariaPressed !== "true");
    void show();
  });
  const openEditor = (): Promise<void> => {
    if (!isWide.matches) toggle.ariaPressed = "true";
    return show();
  };
  takeDroppedFiles(workspace, openEditor);
  takeReportedPlaces(workspace, openEditor);
  await show();
}

try {
  const level = findLevel(levelName);
  const drafts = new Drafts(levelName, level.cameraAsset);
  const workspace = new Workspace(drafts.document, levelName, query.has("manual"));
  workspace.forEachGame((game) => hud.attach(game));
  mountSourcePicker(workspace, drafts);
  await followShareLinks(workspace, drafts);
  await workspace.start(level);
  await offerEditor(workspace);
  window.workspace = workspace;
  workspace.forEachGame((game) => (window.game = game));
} catch (error) {
  hud.showFailure(error);
  throw error;
}
