import type { SavedAsset } from "../host.js";
import { download } from "../ui/dom.js";

declare const showSaveFilePicker: ((options: { suggestedName: string }) => Promise<FileSystemFileHandle>) | undefined;

const handles = new WeakMap<SavedAsset, FileSystemFileHandle>();

/**
 * Writes to the file that the game imported. Failing that it asks once for a file, and from then on writes to it. A
 * browser that has no such dialog downloads the text.
 */
export async function saveAsset(asset: SavedAsset): Promise<string | undefined> {
  const saving = asset.saveToFile();
  if (saving) return saving;
  if (typeof showSaveFilePicker === "undefined") return void download(asset.fileName, asset.document.text);
  try {
    const handle = handles.get(asset) ?? (await showSaveFilePicker({ suggestedName: asset.fileName }));
    const file = await handle.createWritable();
    await file.write(asset.document.text);
    await file.close();
    handles.set(asset, handle);
    return handle.name;
  } catch (error) {
    // The next Save asks again.
    handles.delete(asset);
    if (error instanceof DOMException && error.name === "AbortError") return undefined;
    throw error;
  }
}
