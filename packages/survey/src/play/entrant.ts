import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import {
  type CameraAsset,
  CameraSystemEvaluator,
  type CollisionQueries,
  type ParameterInput,
} from "babylon-gameplay-cameras";
import { type Settings, SurveyError, type SurveyOptions } from "../options.js";
import type { Hero } from "./walk.js";

const NO_WALLS: CollisionQueries = { castSphere: () => false, overlapSphere: () => false };

/** An asset, with all that a game would give it. */
export class Entrant {
  /** What its rigs reported, each once. */
  readonly errors: Set<string> = new Set();
  private readonly parameters: Record<string, ParameterInput>;

  constructor(
    readonly name: string,
    readonly asset: CameraAsset,
    private readonly options: SurveyOptions,
    private readonly settings: Settings,
  ) {
    this.parameters = Object.fromEntries(
      Object.entries(options.parameters ?? {}).filter(([key]) => key in asset.parameters),
    );
  }

  /** A new camera that follows a hero. */
  start(hero: Hero, collision: CollisionQueries = NO_WALLS): CameraSystemEvaluator {
    const { zones = {}, targets = {} } = this.options;
    const cameras = new CameraSystemEvaluator({ collision, aspectRatio: this.settings.aspectRatio });
    cameras.onErrorObservable.add(({ error }) => this.errors.add(error.message));
    const target = {
      sample(position: Vector3, rotation: Quaternion): boolean {
        position.fromArray(hero.feet);
        Quaternion.RotationYawPitchRollToRef((hero.heading * Math.PI) / 180, 0, 0, rotation);
        return true;
      },
    };
    try {
      for (const [name, zone] of Object.entries(zones)) cameras.setZone(name, zone);
      const others = Object.entries(targets).map(([name, point]) => [name, Vector3.FromArray(point)]);
      cameras.push(this.asset, { target, targets: Object.fromEntries(others), parameters: this.parameters });
    } catch (error) {
      throw new SurveyError(`${this.name}: ${(error as Error).message}`, { cause: error });
    }
    return cameras;
  }
}
