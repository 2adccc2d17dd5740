import type { Game } from "./game.js";
import { CONTROLS_HELP } from "./keyboardControls.js";

/** What is laid over the game view: the controls, the crosshair and the loading message. */
export class Hud {
  private readonly help = document.getElementById("help")!;
  private readonly crosshair = document.getElementById("crosshair")!;
  private readonly status = document.getElementById("status")!;

  attach(game: Game): void {
    this.status.hidden = true;
    this.help.replaceChildren(...CONTROLS_HELP.map(([keys, action]) => helpEntry(keys, action)));
    game.scene.onAfterRenderObservable.add(() => {
      this.crosshair.style.opacity = String(game.cameras.weight("aim"));
    });
  }

  showFailure(error: unknown): void {
    this.status.hidden = false;
    this.status.textContent = `The playground could not start.\n${error instanceof Error ? error.message : error}`;
  }
}

function helpEntry(keys: string, action: string): HTMLElement {
  const entry = document.createElement("div");
  entry.appendChild(document.createElement("dt")).textContent = keys;
  entry.appendChild(document.createElement("dd")).textContent = action;
  return entry;
}
