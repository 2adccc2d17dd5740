import type { CameraSnapshot, CameraSystem } from "babylon-gameplay-cameras";
import type { EditorHost, Preset, SavedAsset } from "../../../packages/editor/src/host.js";
import { download } from "../../../packages/editor/src/ui/dom.js";
import type { Game } from "../game.js";
import { LEVELS } from "../levels/registry.js";
import { drawAtTarget } from "./puppet.js";
import { slot } from "./slot.js";

/** The playground as a host of the editor. Its page has the places, and its game stands still for a replay. */
export class PlaygroundHost implements EditorHost {
  game!: Game;
  readonly root: Document = document;
  readonly inputArea: EventTarget = window;
  readonly place: EditorHost["place"] = slot;
  readonly ownFiles: EditorHost["ownFiles"] = { pattern: /\.(glb|gltf)$/i, description: "level (.glb or .gltf)" };

  constructor(private readonly levelName: string) {}

  get cameras(): CameraSystem {
    return this.game.cameras;
  }

  get title(): string {
    return this.game.level.title;
  }

  get isStacked(): boolean {
    return !document.body.classList.contains("wide");
  }

  get presets(): Preset[] {
    return [...LEVELS].map(([name, { title, cameraAsset: text }]) => {
      const query = new URLSearchParams(location.search);
      query.set("level", name);
      return { title, text, sceneLink: name === this.levelName ? undefined : `?${query}` };
    });
  }

  beginReplay(advance: (seconds: number) => void, snapshot: () => CameraSnapshot): () => void {
    const { game } = this;
    const { input } = game.cameras;
    const { enabled } = input;
    input.enabled = false;
    game.divertTime = advance;
    const stopDrawing = drawAtTarget(game, snapshot);
    showReplaying(true);
    return () => {
      stopDrawing();
      input.enabled = enabled;
      game.divertTime = undefined;
      showReplaying(false);
    };
  }

  async save({ fileName, document }: SavedAsset): Promise<undefined> {
    download(fileName, document.text);
  }

  redraw(): void {
    this.game.redraw();
  }
}

function showReplaying(isReplaying: boolean): void {
  slot("view").classList.toggle("replaying", isReplaying);
  for (const control of slot("time").children) {
    (control as HTMLElement).inert = isReplaying && control.ariaLabel !== "Speed";
  }
}
