import { messageOf } from "../../../../packages/editor/src/ui/dom.js";
import { slot } from "../slot.js";
import type { Workspace } from "../workspace.js";
import type { Drafts } from "./drafts.js";
import { isShareFragment, readShareFragment } from "./shareLink.js";

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "short" });

/** The picker that says whose asset is shown, and leads to the others: the scene's own, a link's, and each draft. */
export function mountSourcePicker(workspace: Workspace, drafts: Drafts): void {
  const picker = slot("source") as HTMLSelectElement;
  const { document: asset, store } = drafts;

  const refresh = (): void => {
    const all = [...store.readAll()];
    const isOwn = asset.text === drafts.ownText;
    const shown = drafts.key ?? (drafts.showsLink ? "link" : isOwn ? "own" : "unsaved");
    const isOvertaken = drafts.key !== undefined && store.read(shown)?.text !== asset.text;
    const isUnsaved = shown === "unsaved" || isOvertaken;
    const options = all.map(([key, { savedAt }]) => {
      const date = all.length > 1 && savedAt ? `, ${DATE.format(savedAt)}` : "";
      return new Option(`Your draft${date}`, key);
    });
    if (isUnsaved)
      options.unshift(new Option(isOvertaken ? "Older copy of a draft" : "Your edit, not stored", "unsaved"));
    if (drafts.linkedText !== undefined) options.push(new Option("Shared asset", "link"));
    options.push(new Option("Scene's own asset", "own"));
    if (drafts.key && !isUnsaved) options.push(new Option("Delete this draft…", "delete"));
    picker.replaceChildren(...options);
    picker.value = isUnsaved ? "unsaved" : shown;
    picker.hidden = options.length === 1;
  };

  picker.addEventListener("change", () => {
    const { value } = picker;
    const text = value === "own" ? drafts.ownText : value === "link" ? drafts.linkedText : store.read(value)?.text;
    if (text !== undefined) asset.startOver(text);
    else if (value === "delete" && confirm("Delete this draft?")) drafts.deleteShown();
    workspace.select(undefined);
    refresh();
    slot("view").querySelector("canvas")!.focus({ preventScroll: true });
  });
  drafts.onChanged.add(refresh);
  drafts.onFailed.add(() =>
    workspace.warn("The draft cannot be kept: the browser's storage is blocked or full. Save a file."),
  );
  addEventListener("storage", refresh);
  refresh();
}

/** Opens the share link in the page's address, now and when it changes. */
export async function followShareLinks(workspace: Workspace, drafts: Drafts): Promise<void> {
  const { document: asset } = drafts;
  asset.onChanged.add(() => {
    // Or a reload would open the link again, in place of what is shown.
    if (!drafts.showsLink && isShareFragment(location.hash)) {
      history.replaceState(null, "", location.pathname + location.search);
    }
  });

  const openLink = async (): Promise<void> => {
    if (!isShareFragment(location.hash)) return;
    try {
      const text = await readShareFragment(location.hash);
      const kept = drafts.key ? " Your draft is kept, in the list over the view." : "";
      drafts.openLink(text);
      if (asset.issues.length === 0) workspace.tell(`Opened the shared asset.${kept}`);
      else workspace.warn(`The shared asset has problems, so the last good one runs on.${kept}`);
    } catch (error) {
      workspace.warn(`The link cannot be opened. ${messageOf(error)} Your draft is unchanged.`);
    }
  };
  addEventListener("hashchange", openLink);
  await openLink();
}
