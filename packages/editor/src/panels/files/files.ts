import { findLevel } from "../../../../../playground/src/levels/registry.js";
import { button, download, element, messageOf, slot } from "../../ui/dom.js";
import type { Workspace } from "../../model/workspace.js";
import { readAssetFile } from "./assetFile.js";
import { showDialog } from "../../ui/dialog.js";
import "./files.css";
import { offerNewAsset } from "./newAsset.js";
import { createShareLink } from "../../../../../playground/src/editor/files/shareLink.js";

/** New, Open, Save, Reset and Share. `takeRecording` has the first look at a file, and says if it took it. */
export function mountFiles(workspace: Workspace, takeRecording: (file: File) => Promise<boolean>): void {
  const asset = workspace.document;
  let fileName = `${workspace.levelName}.json`;

  const refuse = ({ name }: File, why: string): void =>
    workspace.warn(`"${name}" cannot be opened. ${why} Your draft is unchanged.`);
  const open = async (file: File): Promise<void> => {
    if (await takeRecording(file)) return;
    const text = await readAssetFile(file).catch((error: unknown) => refuse(file, messageOf(error)));
    if (text === undefined) return;
    asset.replace(text);
    workspace.select(undefined);
    fileName = file.name;
    if (asset.issues.length === 0) workspace.tell(`Opened "${fileName}". Undo brings back the last asset.`);
    else workspace.warn(`Opened "${fileName}". Its problems are marked, and the last good asset runs on.`);
  };
  const save = (): void => download(fileName, asset.text);
  const reset = (): void => {
    asset.replace(findLevel(workspace.levelName).cameraAsset);
    workspace.tell("This is the scene's own asset. Undo brings back your draft.");
  };

  const picker = element("input", { type: "file", accept: ".json,.jsonc", hidden: true });
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) void open(picker.files[0]);
    // Or picking the same file again would be no change.
    picker.value = "";
  });
  slot("files").append(
    button("New", "Start from a director or a preset", () => offerNewAsset(workspace)),
    button("Open", "Open an asset or a recording, or drop one on the page", () => picker.click()),
    button("Save", "Save the asset as a file (Ctrl+S)", save),
    button("Reset", "Go back to the scene's own asset", reset),
    picker,
  );
  const shareButton = button("Share", "Copy a link that holds the asset and its scene", () => share(workspace));
  shareButton.className = "primary";
  slot("sharing").append(shareButton);

  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
    event.preventDefault();
    save();
  });
  onFilesDropped((files) => {
    // A model is a level, which another part of the editor loads.
    const others = files.filter(({ name }) => !/\.glb$/i.test(name));
    const json = others.find(({ name }) => /\.jsonc?$/i.test(name));
    if (json) void open(json);
    else if (others[0]) refuse(others[0], "It is no camera asset (.json) and no level (.glb).");
  });
}

function onFilesDropped(callback: (files: File[]) => void): void {
  const take = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") callback([...event.dataTransfer.files]);
  };
  // Captured, or the code editor would paste in the file's text.
  addEventListener("dragover", take, { capture: true });
  addEventListener("drop", take, { capture: true });
}

async function share(workspace: Workspace): Promise<void> {
  const { text, issues } = workspace.document;
  const value = await createShareLink(location.href, workspace.levelName, text).catch((error: unknown) =>
    workspace.warn(messageOf(error)),
  );
  if (value === undefined) return;
  const field = element("input", { value, readOnly: true, ariaLabel: "Link" });
  const outcome = element("p", { role: "status" }, "Copy the link from here.");
  const faults = issues.length > 0 && " The asset has problems, and they go with it.";
  const note = element("p", {}, "The link itself holds the asset and names the scene. Nothing is uploaded.", faults);
  showDialog("Share", note, field, outcome);
  field.select();
  // The clipboard may be absent or refuse, and then the field is the way.
  await navigator.clipboard?.writeText(value).then(
    () => (outcome.textContent = "Copied to the clipboard."),
    () => undefined,
  );
}
