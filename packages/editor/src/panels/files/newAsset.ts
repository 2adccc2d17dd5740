import { parseCameraAsset } from "babylon-gameplay-cameras";
import { button, type Child, element } from "../../ui/dom.js";
import type { Workspace } from "../../model/workspace.js";
import { showDialog } from "../../ui/dialog.js";
import { STARTERS } from "./starters.js";
import { AssetDocument } from "../../model/assetDocument.js";
import type { Mount } from "../../ui/mount.js";

/** Asks what to start a new asset from: a type of director, or a scene's preset. */
export function offerNewAsset(workspace: Workspace, mount: Mount): void {
  const choice = (title: string, description: unknown, text: string, extra?: Child): HTMLElement => {
    const pick = button("", `Start from ${title}`, () => {
      dialog.close();
      workspace.document.startOver(text);
      workspace.select(undefined);
      workspace.tell(`New asset from ${title}. Undo brings back the last one.`);
    });
    pick.append(element("b", {}, title), element("small", {}, String(description ?? "")));
    return element("li", {}, pick, extra);
  };
  const { types } = workspace.document;
  const directors = types.directors.flatMap(({ type, description }) => {
    const text = STARTERS.get(type);
    // A lean game may lack a node that the starter names.
    return text && new AssetDocument(text, types).asset ? choice(type, description, text) : [];
  });
  const presets = (workspace.host.presets ?? []).map(({ title, text, sceneLink: href }) => {
    const scene = href && element("a", { href, title: `Open the scene: ${title}` }, "Its scene");
    return choice(title, parseCameraAsset(text).toJSON().description, text, scene);
  });
  if (directors.length + presets.length === 0) {
    return workspace.warn(
      "A new asset starts with Offset, Lag, BoomArm and Occlusion, and this game lacks one of them.",
    );
  }
  const column = (title: string, items: HTMLElement[]): Child =>
    items.length > 0 && element("section", {}, element("h3", {}, title), element("ul", {}, ...items));
  const dialog = showDialog(
    mount,
    "New asset",
    element("div", { className: "choices" }, column("From a director", directors), column("From a preset", presets)),
  );
}
