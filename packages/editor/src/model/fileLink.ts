import type { CameraAsset } from "babylon-gameplay-cameras";
import { textOf, typesOf } from "../internals.js";
import { AssetDocument } from "./assetDocument.js";
import { type DevFile, devFiles } from "./devFiles.js";
import { EditedAsset } from "./editedAsset.js";
import type { Workspace } from "./workspace.js";

/** Unsaved edits, with the file's text that they were made from. */
interface Draft {
  readonly text: string;
  readonly original: string;
}

const draftKey = ({ name }: DevFile): string => `gameplay-cameras draft ${name}`;

/** Keeps the assets that came from files in step with the disk. */
export class FileLink {
  private stopWatching: (() => void) | undefined;

  constructor(private readonly workspace: Workspace) {}

  /** Finds or adds the entry for an asset's file. Undefined if it came from none. */
  entryFor(asset: CameraAsset): EditedAsset | undefined {
    const files = devFiles();
    const file = files?.fileOf(asset);
    if (!files || !file) return undefined;
    const known = this.workspace.assets.find((edited) => edited.file === file);
    if (known) return known;

    this.stopWatching ??= files.watchFiles((changed) => this.followAll(changed));
    const types = typesOf(asset);
    const parse = (text: string): CameraAsset => files.compileDraft(file, text, types.parse);
    // The asset may be a draft that an earlier editor left running.
    const document = new AssetDocument(textOf(asset), { ...types, parse });
    const edited = new EditedAsset(document, file.goodText, file.name.split("/").at(-1)!, file);
    const draft = JSON.parse(sessionStorage.getItem(draftKey(file)) ?? "null") as Draft | null;
    sessionStorage.removeItem(draftKey(file));
    if (draft) {
      document.replace(draft.text);
      edited.original = draft.original;
    }
    this.workspace.add(edited);
    this.follow(edited, file);
    return edited;
  }

  /** Vite loads the page anew whenever the game's code changes, which would take unsaved edits with it. */
  keepDrafts(): void {
    for (const { file, isChanged, original, document } of this.workspace.assets) {
      if (!file) continue;
      if (isChanged) sessionStorage.setItem(draftKey(file), JSON.stringify({ text: document.text, original }));
      else sessionStorage.removeItem(draftKey(file));
    }
  }

  dispose(): void {
    this.stopWatching?.();
  }

  private followAll(file: DevFile): void {
    for (const edited of this.workspace.assets) if (edited.file === file) this.follow(edited, file);
    this.workspace.onEdited.notifyObservers();
  }

  private follow(edited: EditedAsset, { name, text }: DevFile): void {
    if (text === edited.original) return;
    const hidesEdits = edited.isChanged && edited.document.text !== text;
    edited.original = text;
    // Its own Save has come back, and the user may have gone on editing since.
    if (text === edited.textBeingSaved) return;
    edited.document.replace(text);
    if (hidesEdits) this.workspace.warn(`"${name}" changed on disk. Undo brings back your unsaved edits.`);
  }
}
