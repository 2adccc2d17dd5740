import { button, element, messageOf } from "../../ui/dom.js";
import type { Workspace } from "../../model/workspace.js";
import { readAssetFile } from "./assetFile.js";
import style from "./files.css?inline";
import { offerNewAsset } from "./newAsset.js";
import type { Mount } from "../../ui/mount.js";

/** New, Open, Save and Reset. `takeRecording` has the first look at a file, and says if it took it. */
export function mountFiles(workspace: Workspace, mount: Mount, takeRecording: (file: File) => Promise<boolean>): void {
  mount.style(style);
  const { document: asset, host } = workspace;
  const edited = workspace.edited!;

  const refuse = ({ name }: File, why: string): void =>
    workspace.warn(`"${name}" cannot be opened. ${why} Your draft is unchanged.`);
  const open = async (file: File): Promise<void> => {
    if (await takeRecording(file)) return;
    const text = await readAssetFile(file).catch((error: unknown) => refuse(file, messageOf(error)));
    if (text === undefined) return;
    asset.startOver(text);
    workspace.select(undefined);
    edited.fileName = file.name;
    if (asset.issues.length === 0) workspace.tell(`Opened "${file.name}". Undo brings back the last asset.`);
    else workspace.warn(`Opened "${file.name}". Its problems are marked, and the last good asset runs on.`);
  };
  const save = (): Promise<unknown> => {
    enterTyping(host.root);
    const cautions = cautionsOf(workspace).join(" ");
    return host.save(edited).then(
      (name) => {
        if (cautions) workspace.warn(name ? `Saved "${name}". ${cautions}` : cautions);
        else if (name) workspace.tell(`Saved "${name}".`);
      },
      (error: unknown) => workspace.warn(`The asset was not saved. ${messageOf(error)}`),
    );
  };
  const original = edited.file ? "the file as it was last saved" : "the scene's own asset";
  const reset = (): void => {
    if (!edited.isChanged) return workspace.tell(`There is nothing to reset: this is ${original}.`);
    asset.startOver(edited.original);
    workspace.tell(`This is ${original}. Undo brings back your draft.`);
  };

  const picker = element("input", { type: "file", accept: ".json,.jsonc", hidden: true });
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) void open(picker.files[0]);
    // Or picking the same file again would be no change.
    picker.value = "";
  });
  mount.fill(
    "files",
    button("New", "Start from a director or a preset", () => offerNewAsset(workspace, mount)),
    button("Open", "Open an asset or a recording, or drop one here", () => picker.click()),
    button("Save", "Save the asset as a file (Ctrl+S)", save),
    button("Reset", `Go back to ${original}`, reset),
    picker,
  );

  mount.listen(host.inputArea, "keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
    event.preventDefault();
    void save();
  });
  onFilesDropped(host.inputArea, mount, (files) => {
    const { ownFiles } = host;
    const others = files.filter(({ name }) => !ownFiles?.pattern.test(name));
    const json = others.find(({ name }) => /\.jsonc?$/i.test(name));
    if (json) void open(json);
    else if (others[0])
      refuse(others[0], `It is no camera asset (.json)${ownFiles ? ` and no ${ownFiles.description}` : ""}.`);
  });
}

/** Settles a box as leaving it does. On the way to a refused 500, the text has taken 50. */
function enterTyping({ activeElement: box }: Document | ShadowRoot): void {
  if (!(box instanceof HTMLInputElement)) return;
  box.blur();
  box.focus();
}

/** What someone who saves now must know. */
function cautionsOf({ edited, document: { asset }, refusedField }: Workspace): string[] {
  const missing = asset ? edited!.lostNames.missingFrom(asset) : [];
  const cautions = refusedField ? [`Your change to "${refusedField}" was refused, and is left out.`] : [];
  if (missing.length > 0) {
    cautions.push(
      `The game still uses ${missing.join(" and ")}, which the asset no longer has. Change the game's code, or it will throw once it loads this file.`,
    );
  }
  return cautions;
}

function onFilesDropped(area: EventTarget, mount: Mount, callback: (files: File[]) => void): void {
  const take = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") callback([...event.dataTransfer.files]);
  };
  // Captured, or the code editor would paste in the file's text.
  mount.listen(area, "dragover", take, true);
  mount.listen(area, "drop", take, true);
}
