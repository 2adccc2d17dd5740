import { type CameraAsset, CameraReplay, type CameraSystem, type CollisionQueries } from "babylon-gameplay-cameras";
import { assetsToReplace, type Origin, originOf } from "./recordingFile.js";
import { Track } from "./track.js";

/** A recording that has been read, and played through once. */
export class Take {
  static async read(name: string, text: string, signal: AbortSignal): Promise<Take> {
    const assets: CameraAsset[] = [];
    const replay = new CameraReplay(text, { replaceAsset: (asset) => void assets.push(asset) });
    return new Take(name, text, await Track.run(replay, signal), originOf(text), assets);
  }

  private constructor(
    readonly name: string,
    readonly text: string,
    readonly track: Track,
    readonly origin: Origin | undefined,
    private readonly assets: CameraAsset[],
  ) {}

  /** The same play-through under another asset, among the walls that a live system meets. */
  async runUnder(asset: CameraAsset, { collision: live }: CameraSystem, signal: AbortSignal): Promise<Track> {
    const isReplaced = assetsToReplace(this.assets, asset, this.origin);
    // Without `ignoreTargets`: the replay's targets have no bodies, and the live ones must stay ignored.
    const collision: CollisionQueries | undefined = live
      ? { castSphere: live.castSphere.bind(live), overlapSphere: live.overlapSphere.bind(live) }
      : undefined;
    const replaceAsset = (): CameraAsset | undefined => (isReplaced.shift() ? asset : undefined);
    return Track.run(new CameraReplay(this.text, { replaceAsset, collision }), signal);
  }
}
