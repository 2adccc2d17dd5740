import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { BlendNotice, FaultNotice, RigNotice } from "../contracts/events.js";

/** Holds events back until the frame is whole, so that an observer may call anything. */
export class Events {
  readonly rigStarted: Observable<RigNotice> = new Observable();
  readonly rigStopped: Observable<RigNotice> = new Observable();
  readonly blendEnded: Observable<BlendNotice> = new Observable();
  readonly cut: Observable<void> = new Observable();
  readonly failed: Observable<FaultNotice> = new Observable();
  private readonly queue: (() => void)[] = [];

  post<T>(observable: Observable<T>, event: T): void {
    this.defer(() => observable.notifyObservers(event));
  }

  defer(action: () => void): void {
    this.queue.push(action);
  }

  error(thrown: unknown, context: unknown, rig: string): void {
    const error = thrown instanceof Error ? thrown : new Error(String(thrown));
    if (this.failed.hasObservers()) this.post(this.failed, { error, rig, context });
    else Logger.Error(`Gameplay cameras: ${rig && `rig "${rig}" failed: `}${error.message}`);
  }

  flush(): void {
    while (this.queue.length > 0) this.queue.shift()?.();
  }

  clear(): void {
    for (const observable of [this.rigStarted, this.rigStopped, this.blendEnded, this.cut, this.failed]) {
      observable.clear();
    }
  }
}
