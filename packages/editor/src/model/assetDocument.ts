import { Observable } from "@babylonjs/core/Misc/observable.js";
import { history, isolateHistory, redo, undo } from "@codemirror/commands";
import { EditorState, type Transaction } from "@codemirror/state";
import { type CameraAsset, CameraAssetError, type CameraAssetIssue, lintCameraAsset } from "babylon-gameplay-cameras";
import { type AssetTypes, BUILT_IN_TYPES } from "./assetTypes.js";

/** The asset being edited. Its text is the one truth: the code editor, graph and forms all change it, in one history. */
export class AssetDocument {
  state: EditorState;
  text = "";
  /** The faults of `text`. */
  issues: readonly CameraAssetIssue[] = [];
  /** The likely mistakes in `text`, if it has no faults. */
  warnings: readonly CameraAssetIssue[] = [];
  /** The last text that had no faults, and its asset. Both are undefined until there has been one. */
  goodText: string | undefined;
  asset: CameraAsset | undefined;

  /** After the text has changed. */
  readonly onChanged: Observable<void> = new Observable();
  /** For the code editor's view, which has to follow every transaction. */
  readonly onTransactions: Observable<readonly Transaction[]> = new Observable();
  private gesture: unknown;
  private readonly freshStarts: (readonly [before: string, after: string])[] = [];

  constructor(
    text: string,
    readonly types: AssetTypes = BUILT_IN_TYPES,
  ) {
    this.state = EditorState.create({ doc: text, extensions: history() });
    this.check();
  }

  dispatch(transactions: readonly Transaction[]): void {
    if (transactions.some(({ docChanged }) => docChanged)) this.gesture = undefined;
    this.apply(transactions);
  }

  /** Changes the text as one step of the history. Changes with the same `gesture`, such as a drag, are one step together. */
  replace(text: string, gesture?: unknown): void {
    const [old, next] = [this.text, normalised(text)];
    if (next === old) return;
    let from = 0;
    let tail = 0;
    while (from < old.length && old[from] === next[from]) from++;
    while (tail < Math.min(old.length, next.length) - from && old.at(-1 - tail) === next.at(-1 - tail)) tail++;

    const isSameStep = gesture !== undefined && gesture === this.gesture;
    const transaction = this.state.update({
      changes: { from, to: old.length - tail, insert: next.slice(from, next.length - tail) },
      // The history joins these to the step before, wherever in the text they are.
      userEvent: isSameStep ? "input.type.compose" : undefined,
      annotations: isSameStep ? [] : isolateHistory.of("before"),
    });
    this.gesture = gesture;
    this.apply([transaction]);
  }

  /** Replaces the text with one that is no edit of it, such as a file's. It is one step of the history too. */
  startOver(text: string): void {
    this.freshStarts.push([this.text, normalised(text)]);
    this.replace(text);
  }

  /** Whether a change between these texts was a `startOver`, or its undoing. */
  isFreshStart(from: string, to: string): boolean {
    return this.freshStarts.some((texts) => texts.includes(from) && texts.includes(to));
  }

  undo(): void {
    undo({ state: this.state, dispatch: (transaction) => this.dispatch([transaction]) });
  }

  redo(): void {
    redo({ state: this.state, dispatch: (transaction) => this.dispatch([transaction]) });
  }

  private apply(transactions: readonly Transaction[]): void {
    this.state = transactions.at(-1)?.state ?? this.state;
    const hasChanged = transactions.some(({ docChanged }) => docChanged);
    if (hasChanged) this.check();
    this.onTransactions.notifyObservers(transactions);
    if (hasChanged) this.onChanged.notifyObservers();
  }

  private check(): void {
    this.text = this.state.doc.toString();
    try {
      this.asset = this.types.parse(this.text);
      this.goodText = this.text;
      this.issues = [];
      const { nodes, directors } = this.types;
      this.warnings = lintCameraAsset(this.text, { nodes, directors });
    } catch (error) {
      if (!(error instanceof CameraAssetError)) throw error;
      this.issues = error.issues;
      this.warnings = [];
    }
  }
}

function normalised(text: string): string {
  return text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}
