import type { CameraContext } from "babylon-gameplay-cameras";
import type { AssetDocument } from "./assetDocument.js";
import type { DevFile } from "./devFiles.js";
import type { JsonPath } from "./jsonEdits.js";
import { LostNames } from "./lostNames.js";
import { Pins } from "./pins.js";

/** One of the game's assets: its text, and the contexts that run it. Each good edit reloads them all. */
export class EditedAsset {
  /** Lowest first. Empty while the game does not use the asset. */
  contexts: readonly CameraContext[] = [];
  selection: JsonPath | undefined;
  readonly pins: Pins = new Pins();
  readonly lostNames: LostNames = new LostNames();
  textBeingSaved: string | undefined;
  private runningText: string | undefined;

  constructor(
    readonly document: AssetDocument,
    /** The text that the game gave, which Reset brings back. */
    public original: string,
    public fileName: string,
    /** The file that the game imported it from. `original` is then its text on disk. */
    readonly file?: DevFile,
  ) {
    this.runningText = document.goodText;
    document.onChanged.add(() => {
      if (document.goodText !== this.runningText) this.runIn(this.contexts, this.contexts);
    });
  }

  get isChanged(): boolean {
    return this.document.text !== this.document.state.toText(this.original).toString();
  }

  /** Gives the file's name once it is written, or undefined at once if the asset came from none. */
  saveToFile(): Promise<string> | undefined {
    const { file, document } = this;
    const { text } = document;
    if (!file) return undefined;
    this.textBeingSaved = text;
    return file
      .save(text)
      .then(() => file.name)
      .finally(() => {
        if (this.textBeingSaved === text) this.textBeingSaved = undefined;
      });
  }

  /** `stale` are those of the contexts that run another version. */
  runIn(contexts: readonly CameraContext[], stale: readonly CameraContext[]): void {
    const { asset, goodText } = this.document;
    this.contexts = contexts;
    this.runningText = goodText;
    this.lostNames.follow(contexts);
    if (asset) for (const context of stale) context.reload(asset);
    this.pins.follow(contexts);
  }
}
