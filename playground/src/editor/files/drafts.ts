import { Observable } from "@babylonjs/core/Misc/observable.js";
import { AssetDocument } from "../../../../packages/editor/src/model/assetDocument.js";
import { type Draft, DraftStore } from "./draftStore.js";

/**
 * Keeps each edit of a scene's asset in a draft. Only an edit changes a draft: whatever starts over from another text
 * leaves it as it is, and so does a tab that finds that another tab has changed it.
 */
export class Drafts {
  readonly document: AssetDocument;
  readonly store: DraftStore;
  readonly ownText: string;
  /** The text of the share link that was opened last. */
  linkedText: string | undefined;
  /** The draft that is shown, if one is. */
  key: string | undefined;

  readonly onChanged: Observable<void> = new Observable();
  /** Once for each run of edits that could not be stored. */
  readonly onFailed: Observable<void> = new Observable();
  private lastText: string;
  private isFailing = false;

  /** Opens what this tab showed last, or else the newest draft. The document always has a good text to run. */
  constructor(levelName: string, ownText: string) {
    const store = (this.store = new DraftStore(levelName));
    const all = store.readAll();
    const { lastShown } = store;
    if (lastShown !== "") this.key = lastShown && all.has(lastShown) ? lastShown : [...all.keys()][0];
    if (this.key) store.lastShown = this.key;

    const { text, goodText = text }: Draft = all.get(this.key ?? "") ?? { text: ownText };
    const restored = new AssetDocument(goodText);
    this.document = restored.asset ? restored : new AssetDocument(ownText);
    this.document.replace(text);
    this.ownText = this.document.state.toText(ownText).toString();
    this.lastText = this.document.text;
    this.document.onChanged.add(() => this.keep());
  }

  get showsLink(): boolean {
    return this.document.text === this.linkedText;
  }

  openLink(text: string): void {
    this.linkedText = this.document.state.toText(text.replace(/^\ufeff/, "")).toString();
    this.document.startOver(this.linkedText);
    this.onChanged.notifyObservers();
  }

  /** Undo brings it back. */
  deleteShown(): void {
    if (this.key) this.store.remove(this.key);
    this.key = undefined;
    this.document.startOver(this.ownText);
    this.onChanged.notifyObservers();
  }

  private keep(): void {
    const { store, document, lastText } = this;
    const { text, goodText } = document;
    const isEdit = !document.isFreshStart(lastText, text);
    // Unless it is as this tab left it, another tab has been at it.
    const own = isEdit && this.key && store.read(this.key)?.text === lastText ? this.key : undefined;
    this.lastText = text;
    this.key = undefined;
    try {
      if (text === this.ownText || text === this.linkedText) {
        // The edits have been taken back by hand. A link's text is not kept, so its draft stays.
        if (own && text === this.ownText) store.remove(own);
      } else {
        const same = own ? undefined : [...store.readAll()].find(([, draft]) => draft.text === text);
        this.key = same?.[0] ?? store.write(text === goodText ? { text } : { text, goodText }, own);
      }
      this.isFailing = false;
    } catch {
      if (!this.isFailing) this.onFailed.notifyObservers();
      this.isFailing = true;
    }
    store.lastShown = this.key ?? "";
    this.onChanged.notifyObservers();
  }
}
