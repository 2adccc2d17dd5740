import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { LayerName } from "./asset/definition.js";
import type { CameraContext } from "./context/cameraContext.js";
import type { ContextState } from "./context/contextState.js";

export interface RigEvent {
  /** The rig's name. The names of a combination are joined by "+". */
  readonly rig: string;
  readonly layer: LayerName;
  readonly context: CameraContext;
}

/** The end of a blend to a Main rig. */
export interface BlendEndedEvent extends RigEvent {
  /** It ran its time; a newer blend ended it; it was, or was ended by, a cut; or its context was removed. */
  readonly outcome: "completed" | "interrupted" | "cut" | "removed";
}

export interface CameraErrorEvent {
  readonly error: Error;
  /** The rig at fault, or "" if it was a director, a target, a zone or the guard. */
  readonly rig: string;
  readonly context: CameraContext;
}

/** Reports a part's fault once, and again only after the part has worked in between. */
export class FaultLatch {
  private isFailing = false;

  pass(): void {
    this.isFailing = false;
  }

  fail(error: unknown, context: ContextState, rig = ""): void {
    if (!this.isFailing) context.shared.events.error(error, context, rig);
    this.isFailing = true;
  }
}

/** Holds events back until the frame is whole, so that an observer may call anything. */
export class Events {
  readonly rigStarted: Observable<RigEvent> = new Observable();
  readonly rigStopped: Observable<RigEvent> = new Observable();
  readonly blendEnded: Observable<BlendEndedEvent> = new Observable();
  readonly cut: Observable<void> = new Observable();
  readonly failed: Observable<CameraErrorEvent> = new Observable();
  private readonly queue: (() => void)[] = [];

  post<T>(observable: Observable<T>, event: T): void {
    this.defer(() => observable.notifyObservers(event));
  }

  defer(action: () => void): void {
    this.queue.push(action);
  }

  error(thrown: unknown, context: ContextState, rig: string): void {
    const error = thrown instanceof Error ? thrown : new Error(String(thrown));
    if (this.failed.hasObservers()) this.post(this.failed, { error, rig, context: context.handle });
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
