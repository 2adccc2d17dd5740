import type { AssetDocument } from "../../../packages/editor/src/model/assetDocument.js";
import { EditedAsset } from "../../../packages/editor/src/model/editedAsset.js";
import { Workspace as EditorWorkspace } from "../../../packages/editor/src/model/workspace.js";
import { Mount } from "../../../packages/editor/src/ui/mount.js";
import { mountNotices } from "../../../packages/editor/src/ui/notices.js";
import { Game } from "../game.js";
import type { Level } from "../levels/level.js";
import { findLevel } from "../levels/registry.js";
import { PlaygroundHost } from "./host.js";
import { slot } from "./slot.js";

/** The editor's workspace with one asset, which outlasts the levels that are played under it. */
export class Workspace extends EditorWorkspace {
  declare readonly host: PlaygroundHost;
  declare edited: EditedAsset;

  constructor(
    document: AssetDocument,
    /** The level that the page was opened with. */
    readonly levelName: string,
    /** Time passes only when `game.step` is called. */
    private readonly isManual: boolean,
  ) {
    super(new PlaygroundHost(levelName));
    this.add(new EditedAsset(document, findLevel(levelName).cameraAsset, `${levelName}.json`));
    this.open(this.assets[0]);
    mountNotices(this, new Mount(this.host));
  }

  get game(): Game {
    return this.host.game;
  }

  /** Plays a level with the document's asset, in place of the present one. */
  async start(level: Level): Promise<void> {
    this.edited.pins.release();
    this.edited.runIn([], []);
    (this.game as Game | undefined)?.dispose();
    const { goodText } = this.document;
    const game = (this.host.game = await Game.create(slot("view").querySelector("canvas")!, level, goodText));
    const contexts = game.play.contexts ?? [game.play.context];
    // The text may have been edited while the level loaded.
    this.edited.runIn(contexts, goodText === this.document.goodText ? [] : contexts);
    this.open(this.edited, game.play.context);
    this.watchGame();
    this.onRestarted.notifyObservers();
    if (this.isManual) game.step(0);
    else game.run();
  }

  /** Calls back for the present game, if there is one, and for each later one. */
  forEachGame(callback: (game: Game) => void): void {
    this.onRestarted.add(() => callback(this.game));
    if (this.game) callback(this.game);
  }
}
