import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { CameraContext, CameraSnapshot } from "babylon-gameplay-cameras";
import type { EditorHost } from "../host.js";
import { isDisposed, snapshotOf } from "../internals.js";
import type { AssetDocument } from "./assetDocument.js";
import type { EditedAsset } from "./editedAsset.js";
import type { JsonPath } from "./jsonEdits.js";

export interface Notice {
  readonly message: string;
  readonly isWarning: boolean;
}

/** What the panels share: the game, its assets, the one that is open, and what is selected in it. */
export class Workspace {
  assets: readonly EditedAsset[] = [];
  /** The open one. Undefined until the game has had a context. */
  edited: EditedAsset | undefined;
  /** The label of the form's field that shows a refused value. */
  refusedField: string | undefined;
  /** Shows a recording, paused at a frame, or rejects and says why. The recording panel sets it when it is mounted. */
  openRecording: ((fileName: string, text: string, frame: number) => Promise<void>) | undefined;
  /** Goes back to the game, if a recording is shown. It is set with `openRecording`. */
  closeRecording: (() => void) | undefined;

  readonly onSelected: Observable<void> = new Observable();
  /** After another asset was opened. */
  readonly onOpened: Observable<void> = new Observable();
  /** After the text of any asset has changed. */
  readonly onEdited: Observable<void> = new Observable();
  /** After each drawn frame. */
  readonly onFrame: Observable<void> = new Observable();
  /** After the host has put another camera system in place of the last. */
  readonly onRestarted: Observable<void> = new Observable();
  readonly onNotice: Observable<Notice> = new Observable();
  private picked: CameraContext | undefined;

  constructor(readonly host: EditorHost) {}

  /** Of the open asset. The panels that use it are mounted anew for each. */
  get document(): AssetDocument {
    return this.edited!.document;
  }

  /** The one whose values are shown, of those that run the open asset. */
  get context(): CameraContext | undefined {
    const contexts = this.edited?.contexts ?? [];
    return contexts.includes(this.picked!) ? this.picked : contexts.at(-1);
  }

  /** The place in the asset that the form shows, such as `["rigs", "aim", "nodes", 1]`. */
  get selection(): JsonPath | undefined {
    return this.edited?.selection;
  }

  get isRunning(): boolean {
    return !isDisposed(this.host.cameras);
  }

  inspect(): CameraSnapshot {
    return snapshotOf(this.host.cameras);
  }

  add(asset: EditedAsset): void {
    this.assets = [...this.assets, asset];
    asset.document.onChanged.add(() => this.onEdited.notifyObservers());
    asset.lostNames.onUsed.add((label) =>
      this.warn(`The game still uses ${label}, which the asset no longer has. Change the game's code too, or undo.`),
    );
  }

  open(asset: EditedAsset, context?: CameraContext): void {
    this.picked = context;
    if (asset === this.edited) return;
    this.edited = asset;
    this.onOpened.notifyObservers();
  }

  select(path: JsonPath | undefined): void {
    if (this.edited) this.edited.selection = path;
    this.onSelected.notifyObservers();
  }

  /** Follows the host's present camera system. Returns the way to stop. */
  watchGame(): () => void {
    const { camera, onErrorObservable } = this.host.cameras;
    const frames = camera.getScene().onAfterRenderObservable.add(() => this.onFrame.notifyObservers());
    const errors = onErrorObservable.add(({ rig, error }) =>
      this.warn(`${rig && `Rig "${rig}" failed: `}${error.message}`),
    );
    return () => [frames.remove(), errors.remove()];
  }

  /** Gives the keyboard back to the game. */
  focusGame(): void {
    this.host.cameras.camera.getEngine().getInputElement()?.focus({ preventScroll: true });
  }

  /** A passing word that something went well. */
  tell(message: string): void {
    this.onNotice.notifyObservers({ message, isWarning: false });
  }

  /** Says what went wrong, until it is closed or another notice comes. */
  warn(message: string): void {
    this.onNotice.notifyObservers({ message, isWarning: true });
  }
}
