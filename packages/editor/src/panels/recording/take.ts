import {
  type CameraAsset,
  CameraReplay,
  type CameraSystem,
  type CollisionQueries,
  type ParseOptions,
} from "babylon-gameplay-cameras";
import { assetsToReplace, type Origin, originOf } from "./recordingFile.js";
import { Track } from "./track.js";
import { textOf } from "../../internals.js";
import type { EditedAsset } from "../../model/editedAsset.js";

/** The texts that each of the game's assets had while a recording was made. */
export type TextsByAsset = Map<EditedAsset, Set<string>>;

/** A recording that has been read, and played through once. */
export class Take {
  /** Empty for a recording from a file. */
  texts: TextsByAsset = new Map();

  static async read(name: string, text: string, types: ParseOptions, signal: AbortSignal): Promise<Take> {
    const assets: CameraAsset[] = [];
    const replay = new CameraReplay(text, { ...types, replaceAsset: (asset) => void assets.push(asset) });
    return new Take(name, text, await Track.run(replay, signal), originOf(text), assets, types);
  }

  private constructor(
    readonly name: string,
    readonly text: string,
    readonly track: Track,
    readonly origin: Origin | undefined,
    private readonly assets: CameraAsset[],
    private readonly types: ParseOptions,
  ) {}

  /** The same play-through under another asset, among the walls that a live system meets. */
  async runUnder(edited: EditedAsset, { collision: live }: CameraSystem, signal: AbortSignal): Promise<Track> {
    const asset = edited.document.asset!;
    const texts = this.texts.get(edited);
    const isReplaced = texts
      ? this.assets.map((recorded) => texts.has(textOf(recorded)))
      : assetsToReplace(this.assets, asset, this.origin);
    // Without `ignoreTargets`: the replay's targets have no bodies, and the live ones must stay ignored.
    const collision: CollisionQueries | undefined = live
      ? { castSphere: live.castSphere.bind(live), overlapSphere: live.overlapSphere.bind(live) }
      : undefined;
    const replaceAsset = (): CameraAsset | undefined => (isReplaced.shift() ? asset : undefined);
    return Track.run(new CameraReplay(this.text, { ...this.types, replaceAsset, collision }), signal);
  }
}
