import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { CameraSnapshot } from "babylon-gameplay-cameras";
import type { CameraDebugger } from "babylon-gameplay-cameras/debug";
import { messageOf } from "../../ui/dom.js";
import type { Workspace } from "../../model/workspace.js";
import type { Take } from "./take.js";
import type { Track } from "./track.js";

/** Lets a run of keystrokes, or a slider's drag, settle before the comparison is made again. */
const SETTLE_MILLISECONDS = 150;
/** Sums of frame times differ in their last digits. */
const TIME_TOLERANCE = 1e-6;

/** Shows a take in place of the game until it is closed. */
export class Player {
  frame = 0;
  isPlaying = false;
  isComparing = false;
  /** The play-through under the editor's asset. It stays while a newer one is being worked out. */
  edited: Track | undefined;
  showsEdited = false;
  readonly onChanged: Observable<void> = new Observable();

  private readonly undo: (() => unknown)[];
  private comparison: AbortController | undefined;
  private comparedText: string | undefined;
  private snapshots: CameraSnapshot[] = [];
  private playTime = 0;

  constructor(
    readonly take: Take,
    private readonly workspace: Workspace,
    private readonly show: CameraDebugger["show"],
  ) {
    const compareAgain = (): void => {
      if (this.isComparing && workspace.document.goodText !== this.comparedText) this.compare(SETTLE_MILLISECONDS);
    };
    const observers = [workspace.onEdited.add(compareAgain), workspace.onOpened.add(compareAgain)];
    this.undo = [
      workspace.host.beginReplay(
        (dt) => this.advance(dt),
        () => this.snapshots.at(-1)!,
      ),
      () => observers.forEach((observer) => observer.remove()),
      () => this.comparison?.abort(),
      () => show(null),
    ];
  }

  get isBusy(): boolean {
    return this.comparison !== undefined;
  }

  /** Stops at a frame, or the nearest that there is. */
  seek(frame: number): void {
    this.isPlaying = false;
    this.frame = Math.max(0, Math.min(frame, this.take.track.lastFrame));
    this.refresh();
  }

  togglePlaying(): void {
    const { times, lastFrame } = this.take.track;
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying && this.frame === lastFrame) this.frame = 0;
    this.playTime = times[this.frame];
    this.refresh();
  }

  toggleComparing(): void {
    this.isComparing = !this.isComparing;
    if (this.isComparing) this.compare(0);
    else this.stopComparing();
  }

  showEdited(showsEdited: boolean): void {
    this.showsEdited = showsEdited;
    this.refresh();
  }

  close(): void {
    for (const undo of this.undo) undo();
  }

  private advance(dt: number): void {
    if (!this.isPlaying || dt === 0) return;
    const { times, lastFrame } = this.take.track;
    this.playTime += dt;
    while (times[this.frame + 1] <= this.playTime + TIME_TOLERANCE) this.frame++;
    this.isPlaying = this.frame < lastFrame;
    this.present();
  }

  private compare(delay: number): void {
    const { edited, host } = this.workspace;
    this.comparison?.abort();
    const { signal } = (this.comparison = new AbortController());
    this.comparedText = edited?.document.goodText;
    this.onChanged.notifyObservers();

    setTimeout(async () => {
      if (signal.aborted) return;
      try {
        if (!edited?.document.asset) throw new Error("Mend the asset's problems first.");
        this.edited = await this.take.runUnder(edited, host.cameras, signal);
        this.comparison = undefined;
        this.refresh();
      } catch (error) {
        if (signal.aborted) return;
        this.workspace.warn(`The comparison could not be made. ${messageOf(error)}`);
        this.stopComparing();
      }
    }, delay);
  }

  private stopComparing(): void {
    this.comparison?.abort();
    this.comparison = this.edited = undefined;
    this.isComparing = this.showsEdited = false;
    this.refresh();
  }

  private present(): void {
    const track = (this.showsEdited && this.edited) || this.take.track;
    this.show((this.snapshots = track.snapshotsTo(this.frame)));
    this.onChanged.notifyObservers();
  }

  private refresh(): void {
    this.present();
    this.workspace.host.redraw?.();
  }
}
