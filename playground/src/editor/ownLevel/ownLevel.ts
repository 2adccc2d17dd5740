import type { Level } from "../../levels/level.js";
import { button, element, messageOf, slot } from "../../../../packages/editor/src/ui/dom.js";
import type { Workspace } from "../../../../packages/editor/src/model/workspace.js";
import { readGlb } from "./readGlb.js";

const LEVEL_FILE = /\.(glb|gltf)$/i;

/** Plays a .glb that is dropped on the page, or picked with a button, under the asset being edited. */
export function mountOwnLevel(workspace: Workspace): void {
  const open = async (file: File | undefined): Promise<void> => {
    if (!file) return;
    if (pick.disabled) return workspace.warn(`"${file.name}" was not opened, because another level is still loading.`);
    pick.disabled = true;
    try {
      const bytes = await readGlb(file);
      const { createGlbLevel } = await import("./glbLevel.js");
      await startOrGoBack(workspace, createGlbLevel(file.name, bytes, workspace.game.level.cameraAsset));
      workspace.tell(`Playing "${file.name}".`);
    } catch (error) {
      workspace.warn(`"${file.name}" could not be opened as a level. ${messageOf(error).slice(0, 300)}`);
    } finally {
      pick.disabled = false;
    }
  };

  const input = element("input", { type: "file", accept: ".glb", hidden: true });
  input.addEventListener("change", () => {
    void open(input.files?.[0]);
    input.value = "";
  });
  const pick = button("Your own level…", "Walk a .glb of yours. You can also drop one on the page.", () =>
    input.click(),
  );
  slot("own-level").append(pick, input);

  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  const drop = (event: DragEvent): void => {
    const file = [...(event.dataTransfer?.files ?? [])].find(({ name }) => LEVEL_FILE.test(name));
    if (file) event.preventDefault();
    void open(file);
  };
  // Ahead of the code editor, which would paste the file in as text.
  addEventListener("drop", drop, { capture: true });
}

/** Some faults show only while loading, when the old game has gone. It is then started again, in the same place. */
async function startOrGoBack(workspace: Workspace, level: Level): Promise<void> {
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
