import type { Action } from "./action.js";

/** A device's push, each part from -1 to 1. */
export interface Stick {
  right: number;
  forward: number;
}

/** What the player asks for in this frame, whatever the device. Looking and zooming are the camera system's. */
export class Controls implements Stick {
  right = 0;
  forward = 0;
  private readonly sticks: Stick[] = [];
  private readonly holders = new Map<Action, Set<string>>();
  private presses = new Set<Action>();
  private nextPresses = new Set<Action>();

  constructor(readonly actions: readonly Action[]) {
    for (const action of actions) this.holders.set(action, new Set());
  }

  isHeld(action: Action): boolean {
    return Boolean(this.holders.get(action)?.size);
  }

  /** True for the one frame after a press, however short. */
  wasPressed(action: Action): boolean {
    return this.presses.has(action);
  }

  /** For a device: a stick to keep up to date. */
  addStick(): Stick {
    const stick = { right: 0, forward: 0 };
    this.sticks.push(stick);
    return stick;
  }

  /** For a device. An action is held until every `holder`, such as a key or a finger, has let go. */
  hold(action: Action, holder: string, isDown: boolean): void {
    const holders = this.holders.get(action);
    if (isDown && !holders?.has(holder)) this.nextPresses.add(action);
    if (isDown) holders?.add(holder);
    else holders?.delete(holder);
  }

  beginFrame(): void {
    const spent = this.presses;
    this.presses = this.nextPresses;
    this.nextPresses = spent;
    spent.clear();

    let right = 0;
    let forward = 0;
    for (let index = 0; index < this.sticks.length; index++) {
      right += this.sticks[index].right;
      forward += this.sticks[index].forward;
    }
    this.right = Math.max(-1, Math.min(right, 1));
    this.forward = Math.max(-1, Math.min(forward, 1));
  }
}

/** Sets a stick from an analogue push. It rises from 0 at the edge of the dead zone to 1 at the rim. */
export function pushStick(stick: Stick, right: number, forward: number, deadZone: number): void {
  const push = Math.hypot(right, forward);
  const scale = push > deadZone ? (Math.min(push, 1) - deadZone) / (1 - deadZone) / push : 0;
  stick.right = right * scale;
  stick.forward = forward * scale;
}
