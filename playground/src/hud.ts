import { createTouchControls } from "./controls/touch.js";
import type { Game } from "./game.js";
import type { Level } from "./levels/level.js";
import { LEVELS } from "./levels/registry.js";

/** What is laid over the game view: the level picker, the controls, the crosshair and the loading message. */
export class Hud {
  private readonly picker = document.querySelector<HTMLSelectElement>("#level")!;
  private readonly ownLevel = Object.assign(new Option("", ""), { disabled: true });
  private readonly help = document.getElementById("help")!;
  private readonly touch = document.getElementById("touch")!;
  private readonly pointerLock = document.getElementById("pointer-lock")!;
  private readonly crosshair = document.getElementById("crosshair")!;
  private readonly status = document.getElementById("status")!;

  constructor(
    private readonly levelName: string,
    onPick: (levelName: string) => void,
  ) {
    const { picker } = this;
    picker.replaceChildren(...[...LEVELS].map(([name, { title }]) => new Option(title, name)));
    picker.value = levelName;
    picker.addEventListener("change", () => onPick(picker.value));

    // A laptop may have both a mouse and a touch screen, so the first touch counts too.
    const showTouch = (): void => this.touch.parentElement!.classList.add("has-touch");
    if (matchMedia("(pointer: coarse)").matches) showTouch();
    addEventListener("pointerdown", (event) => event.pointerType === "touch" && showTouch(), { capture: true });
  }

  attach({ level, controls, cameras, play, scene, canvas }: Game): void {
    this.status.hidden = true;
    scene.onDisposeObservable.add(() => (this.status.hidden = false));
    this.showInPicker(level);
    this.help.replaceChildren(
      ...level.help.map(([keys, action]) => helpEntry(keys, action)),
      ...level.actions.map(({ hint, label }) => helpEntry(hint, label)),
    );
    this.touch.replaceChildren(...createTouchControls(controls));

    this.pointerLock.ariaPressed = String(cameras.input.pointerLock);
    this.pointerLock.onclick = () => {
      cameras.input.pointerLock = !cameras.input.pointerLock;
      this.pointerLock.ariaPressed = String(cameras.input.pointerLock);
      canvas.focus();
    };
    scene.onAfterRenderObservable.add(() => {
      this.crosshair.style.opacity = String(play.crosshair?.() ?? cameras.weight("aim"));
    });
  }

  showFailure(error: unknown): void {
    this.status.hidden = false;
    this.status.textContent = `The playground could not start.\n${error instanceof Error ? error.message : error}`;
  }

  private showInPicker(level: Level): void {
    if (level === LEVELS.get(this.levelName)) {
      this.ownLevel.remove();
      this.picker.value = this.levelName;
    } else {
      this.ownLevel.text = level.title;
      this.picker.append(this.ownLevel);
      this.ownLevel.selected = true;
    }
  }
}

function helpEntry(keys: string, action: string): HTMLElement {
  const entry = document.createElement("div");
  entry.appendChild(document.createElement("dt")).textContent = keys;
  entry.appendChild(document.createElement("dd")).textContent = action;
  return entry;
}
