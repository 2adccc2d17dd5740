import { builtInDirectors, parseCameraAsset } from "babylon-gameplay-cameras";
import { LEVELS } from "../../../../../playground/src/levels/registry.js";
import { button, type Child, element } from "../../ui/dom.js";
import type { Workspace } from "../../model/workspace.js";
import { showDialog } from "../../ui/dialog.js";
import { STARTERS } from "./starters.js";

/** Asks what to start a new asset from: a type of director, or a scene's preset. */
export function offerNewAsset(workspace: Workspace): void {
  const choice = (title: string, description: unknown, text: string, extra?: Child): HTMLElement => {
    const pick = button("", `Start from ${title}`, () => {
      dialog.close();
      workspace.document.replace(text);
      workspace.select(undefined);
      workspace.tell(`New asset from ${title}. Undo brings back the last one.`);
    });
    pick.append(element("b", {}, title), element("small", {}, String(description ?? "")));
    return element("li", {}, pick, extra);
  };
  const directors = builtInDirectors.flatMap(({ type, description }) => {
    const text = STARTERS.get(type);
    return text ? choice(type, description, text) : [];
  });
  const presets = [...LEVELS].map(([name, { title, cameraAsset }]) => {
    const query = new URLSearchParams(location.search);
    query.set("level", name);
    const scene = element("a", { href: `?${query}`, title: `Open the scene: ${title}` }, "Its scene");
    const { description } = parseCameraAsset(cameraAsset).toJSON();
    return choice(title, description, cameraAsset, name !== workspace.levelName && scene);
  });
  const column = (title: string, items: HTMLElement[]): HTMLElement =>
    element("section", {}, element("h3", {}, title), element("ul", {}, ...items));
  const dialog = showDialog(
    "New asset",
    element("div", { className: "choices" }, column("From a director", directors), column("From a preset", presets)),
  );
}
