import type { Level } from "../../levels/level.js";
import { button, element, messageOf } from "../../../../packages/editor/src/ui/dom.js";
import { slot } from "../slot.js";
import type { Workspace } from "../workspace.js";
import { droppedFiles, withoutFolders, type GivenFile } from "./givenFiles.js";

const LEVEL_FILE = /\.(glb|gltf)$/i;
const MOST_NOTES = 4;

let isLoading = false;

/** The button that picks a level, with its side files. */
export function mountOwnLevel(workspace: Workspace): void {
  const input = element("input", { type: "file", multiple: true, hidden: true });
  input.addEventListener("change", () => {
    if (input.files?.length) void open(workspace, withoutFolders(input.files));
    input.value = "";
  });
  const help = "Walk a .glb or .gltf of yours. Pick its side files with it, or drop them all on the page.";
  slot("own-level").append(
    button("Your own level…", help, () => input.click()),
    input,
  );
}

/** Takes every file dropped on the page, even with the editor closed. What is no level goes on to the editor. */
export function takeDroppedFiles(workspace: Workspace, openEditor: () => Promise<void>): void {
  let passedOn: DragEvent | undefined;
  const take = async (event: DragEvent): Promise<void> => {
    const { dataTransfer } = event;
    if (event === passedOn || !dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type !== "drop") return;
    event.stopImmediatePropagation();

    const files = await droppedFiles(dataTransfer).catch((error: unknown) =>
      workspace.warn(`What was dropped cannot be read. ${messageOf(error)}`),
    );
    if (!files) return;
    if (files.length === 0 || files.some(({ path }) => LEVEL_FILE.test(path))) return open(workspace, files);
    await openEditor();
    passedOn = new DragEvent("drop", { dataTransfer: new DataTransfer(), cancelable: true });
    for (const { file } of files) passedOn.dataTransfer!.items.add(file);
    dispatchEvent(passedOn);
  };
  // Captured, and added before the editor's own listeners.
  for (const type of ["dragover", "drop"] as const) addEventListener(type, take, { capture: true });
}

/** Plays the level among these files under the asset being edited. */
async function open(workspace: Workspace, files: GivenFile[]): Promise<void> {
  const levels = files.filter(({ path }) => LEVEL_FILE.test(path));
  const main = levels.at(0) ?? files.at(0);
  if (!main) return workspace.warn("That folder is empty.");
  const name = `"${main.file.name}"`;
  if (isLoading) return workspace.warn(`${name} was not opened, because another level is still loading.`);
  isLoading = true;
  try {
    const { createGlbLevel } = await import("./glbLevel.js");
    const { level, notes } = await createGlbLevel(main, files, workspace.game.level.cameraAsset);
    await startOrGoBack(workspace, level);
    if (levels.length > 1) notes.unshift(`It is the first of ${levels.length} levels that were given.`);
    if (notes.length === 0) return workspace.tell(`Playing ${name}.`);
    const more = notes.length > MOST_NOTES ? ` There are ${notes.length - MOST_NOTES} more notes.` : "";
    workspace.warn(`Playing ${name}. ${notes.slice(0, MOST_NOTES).join(" ")}${more}`);
  } catch (error) {
    const why = messageOf(error).slice(0, 300);
    const advice = /side file .* is missing/.test(why) ? " Drop or pick them together." : "";
    workspace.warn(`${name} could not be opened as a level. ${why}${advice}`);
  } finally {
    isLoading = false;
  }
}

/** The graphics card may yet refuse a level, when the old game has gone. It is then started again, in the same place. */
export async function startOrGoBack(workspace: Workspace, level: Level): Promise<void> {
  const old = workspace.game;
  const { character, context } = old.play;
  const feet = character?.figure.root.getAbsolutePosition().asArray();
  const yaw = character?.figure.root.rotation.y ?? 0;
  const view = context.getView();
  try {
    await workspace.start(level);
  } catch (error) {
    await workspace.start(old.level);
    const { play, cameras } = workspace.game;
    if (feet && play.character) {
      play.character.teleport(feet);
      play.character.figure.root.rotation.y = yaw;
    }
    if (view) play.context.setView(view);
    cameras.cut();
    throw error;
  }
}
