import type { Intent } from "./intent.js";

export const CONTROLS_HELP: readonly (readonly [keys: string, action: string])[] = [
  ["WASD", "move"],
  ["Shift", "sprint"],
  ["Space", "jump"],
  ["Drag", "orbit"],
  ["Wheel", "zoom"],
  ["Right mouse / F", "aim"],
];

type Action = "forward" | "back" | "left" | "right" | "sprint" | "jump" | "aim";

// By position on the keyboard, so that every layout gets the same shape.
const BINDINGS: Readonly<Record<string, Action | undefined>> = {
  KeyW: "forward",
  ArrowUp: "forward",
  KeyS: "back",
  ArrowDown: "back",
  KeyA: "left",
  ArrowLeft: "left",
  KeyD: "right",
  ArrowRight: "right",
  ShiftLeft: "sprint",
  ShiftRight: "sprint",
  Space: "jump",
  KeyF: "aim",
};
const RIGHT_BUTTON = 2;

/** Reads the keys and the aim button while the game view has focus. Looking and zooming are the camera system's. */
export class KeyboardControls {
  private readonly intent: Intent = { right: 0, forward: 0, sprint: false, aim: false, jump: false };
  private readonly heldKeys = new Set<string>();
  private readonly listeners = new AbortController();
  private heldActions = new Set<Action | undefined>();
  private aimButtonHeld = false;
  private jumpPressed = false;

  constructor(canvas: HTMLCanvasElement) {
    const options = { signal: this.listeners.signal };
    canvas.addEventListener("keydown", (event) => this.press(event), options);
    canvas.addEventListener("keyup", (event) => this.setKey(event.code, false), options);
    canvas.addEventListener("blur", () => this.releaseAll(), options);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    canvas.addEventListener("pointerdown", () => canvas.focus(), options);

    // A second button, pressed while one is held, comes as a move.
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
      canvas.addEventListener(type, (event) => (this.aimButtonHeld = (event.buttons & RIGHT_BUTTON) !== 0), options);
    }
    canvas.focus();
  }

  /** Call once a frame. The result is used again. */
  read(): Intent {
    const { intent, heldActions: held } = this;
    intent.right = Number(held.has("right")) - Number(held.has("left"));
    intent.forward = Number(held.has("forward")) - Number(held.has("back"));
    intent.sprint = held.has("sprint");
    intent.aim = held.has("aim") || this.aimButtonHeld;
    intent.jump = this.jumpPressed;
    this.jumpPressed = false;
    return intent;
  }

  dispose(): void {
    this.listeners.abort();
  }

  private press(event: KeyboardEvent): void {
    const action = BINDINGS[event.code];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (action === "jump" && !event.repeat) this.jumpPressed = true;
    this.setKey(event.code, true);
  }

  private setKey(code: string, held: boolean): void {
    if (held) this.heldKeys.add(code);
    else this.heldKeys.delete(code);
    this.heldActions = new Set([...this.heldKeys].map((key) => BINDINGS[key]));
  }

  private releaseAll(): void {
    this.heldKeys.clear();
    this.heldActions.clear();
    this.aimButtonHeld = false;
  }
}
