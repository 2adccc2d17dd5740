import { AssetDocument } from "../../../../packages/editor/src/model/assetDocument.js";
import { messageOf } from "../../../../packages/editor/src/ui/dom.js";
import type { Workspace } from "../workspace.js";
import { isShareFragment, readShareFragment } from "./shareLink.js";

interface Draft {
  text: string;
  /** What runs, while `text` has faults. */
  goodText?: string;
}

/** The format's version is in the key, so that no release overwrites a draft that it cannot read. */
const keyOf = (levelName: string): string => `gameplay-cameras/draft/1/${levelName}`;

function loadDraft(levelName: string): Draft | undefined {
  try {
    const { text, goodText } = JSON.parse(localStorage.getItem(keyOf(levelName)) ?? "{}") as Record<string, unknown>;
    if (typeof text !== "string") return undefined;
    return { text, goodText: typeof goodText === "string" ? goodText : undefined };
  } catch {
    // Storage is blocked, or holds something else. Saving says so, once there is something to lose.
    return undefined;
  }
}

/** A level's draft, or else its own asset. The document always has a good text to run. */
export function restoreDocument(levelName: string, ownText: string): AssetDocument {
  const { text, goodText = text } = loadDraft(levelName) ?? { text: ownText };
  const restored = new AssetDocument(goodText);
  const asset = restored.asset ? restored : new AssetDocument(ownText);
  asset.replace(text);
  return asset;
}

/** Saves each edit as the level's draft, and opens the share link in the page's address, now and when it changes. */
export async function keepDraft(workspace: Workspace, ownText: string): Promise<void> {
  const { document: asset, levelName } = workspace;
  const unedited = asset.state.toText(ownText).toString();
  /** Texts that came by link since the last edit. Undo and redo pass through them without touching the draft. */
  const linked = new Set<string>();
  let draftText = asset.text;
  let hasWarned = false;

  asset.onChanged.add(() => {
    const { text, goodText } = asset;
    if (linked.has(text)) return;
    // Or a reload would open the link again, over the edit.
    if (isShareFragment(location.hash)) history.replaceState(null, "", location.pathname + location.search);
    if (text !== draftText) linked.clear();
    draftText = text;
    try {
      const draft: Draft = text === goodText ? { text } : { text, goodText };
      if (text === unedited) localStorage.removeItem(keyOf(levelName));
      else localStorage.setItem(keyOf(levelName), JSON.stringify(draft));
      hasWarned = false;
    } catch {
      if (!hasWarned)
        workspace.warn("The draft cannot be kept: the browser's storage is blocked or full. Save a file.");
      hasWarned = true;
    }
  });

  const openLink = async (): Promise<void> => {
    if (!isShareFragment(location.hash)) return;
    try {
      const text = asset.state.toText(await readShareFragment(location.hash)).toString();
      const hidesDraft = draftText !== unedited && draftText !== text;
      linked.add(text);
      asset.replace(text);
      const undo = hidesDraft ? " Undo brings back your draft, and an edit replaces it." : "";
      if (asset.issues.length === 0) workspace.tell(`Opened the shared asset.${undo}`);
      else workspace.warn(`The shared asset has problems, so the last good one runs on.${undo}`);
    } catch (error) {
      workspace.warn(`The link cannot be opened. ${messageOf(error)} Your draft is unchanged.`);
    }
  };
  if (draftText !== unedited) workspace.tell("This is your draft. Reset brings back the scene's own asset.");
  addEventListener("hashchange", openLink);
  await openLink();
}
