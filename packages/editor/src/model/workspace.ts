import { Observable } from "@babylonjs/core/Misc/observable.js";
import { Game } from "../../../../playground/src/game.js";
import type { Level } from "../../../../playground/src/levels/level.js";
import type { AssetDocument } from "./assetDocument.js";
import { button, element, slot } from "../ui/dom.js";
import type { JsonPath } from "./jsonEdits.js";

const NOTICE_SECONDS = 4;

/** What the parts of the editor share: the game, the asset being edited, and what is selected in it. */
export class Workspace {
  game!: Game;
  /** The place in the asset that the form shows, such as `["rigs", "aim", "nodes", 1]`. */
  selection: JsonPath | undefined;

  readonly onSelected: Observable<void> = new Observable();
  /** After each drawn frame, of whichever game is running. */
  readonly onFrame: Observable<void> = new Observable();
  private readonly onGameStarted = new Observable<Game>();
  private runningText: string | undefined;

  constructor(
    readonly document: AssetDocument,
    /** The level that the page was opened with. */
    readonly levelName: string,
    /** Time passes only when `game.step` is called. */
    private readonly isManual: boolean,
  ) {
    document.onChanged.add(() => this.reload());
  }

  /** Plays a level with the document's asset, in place of the present one. */
  async start(level: Level): Promise<void> {
    const old = this.game as Game | undefined;
    old?.dispose();
    this.runningText = this.document.goodText;
    const game = (this.game = await Game.create(slot("view").querySelector("canvas")!, level, this.runningText));
    this.reload();
    game.scene.onAfterRenderObservable.add(() => this.onFrame.notifyObservers());
    game.cameras.onErrorObservable.add(({ rig, error }) =>
      this.warn(`${rig && `Rig "${rig}" failed: `}${error.message}`),
    );
    this.onGameStarted.notifyObservers(game);
    if (this.isManual) game.step(0);
    else game.run();
  }

  /** Calls back for the present game, if there is one, and for each later one. */
  forEachGame(callback: (game: Game) => void): void {
    this.onGameStarted.add(callback);
    if (this.game) callback(this.game);
  }

  select(path: JsonPath | undefined): void {
    this.selection = path;
    this.onSelected.notifyObservers();
  }

  /** A passing word that something went well. */
  tell(message: string): void {
    const notice = this.showNotice(message, "notice");
    setTimeout(() => notice.remove(), NOTICE_SECONDS * 1000);
  }

  /** Says what went wrong, until it is closed or another notice comes. */
  warn(message: string): void {
    this.showNotice(message, "notice warning");
  }

  private showNotice(message: string, className: string): HTMLElement {
    const close = button("×", "Close", () => notice.remove());
    const notice: HTMLElement = element("div", { className }, element("span", {}, message), close);
    slot("notices").replaceChildren(notice);
    return notice;
  }

  private reload(): void {
    const { goodText } = this.document;
    if (!this.game || this.game.scene.isDisposed || goodText === undefined || goodText === this.runningText) return;
    this.runningText = goodText;
    this.game.reload(goodText);
  }
}
