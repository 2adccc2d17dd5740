import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { type CameraAssetSource, CameraSystem } from "babylon-gameplay-cameras";
import { DECISION_RATE, type PlayerKind, PLAYERS, type Stick } from "../../../survey/src/play/players.js";
import { createRandom } from "../../../survey/src/random.js";
import { createPhysicsScene } from "../physicsScene.js";
import { addAsBoxes, addAsOneMesh } from "./bodies.js";
import { Errands } from "./errands.js";
import { angleBetween, DEGREES, yawOf } from "./geometry.js";
import { type Fault, type Figures, Judge, View } from "./judge.js";
import { Level } from "./level.js";

const PLAY_SECONDS = 45;
const SETTLING_SECONDS = 5;
const ASPECT_RATIO = 16 / 9;
/** The tour has its own errands, so a player that roams would add nothing. */
const ON_ERRANDS = PLAYERS.filter(({ roams }) => !roams);

export interface Entrant {
  readonly asset: CameraAssetSource;
  readonly rate: number;
  /** Whether it is given the enemy. The player then leaves the view to it. */
  readonly locksOn?: boolean;
}

/** A run of frames with the same fault. */
export interface Incident {
  readonly fault: Fault;
  readonly place: string;
  frames: number;
}

export interface Score extends Figures {
  /** The farthest that the view ever is from where the player's input alone would point it, in degrees. */
  readonly aimError: number;
  /** The most that the camera travels (m) and turns (°) in a second, once the hero and the player have stopped. */
  readonly restTravel: number;
  readonly restTurn: number;
  readonly incidents: readonly Incident[];
}

interface Play {
  readonly seed: number;
  readonly level: Level;
  readonly scene: Scene;
  readonly errands: Errands;
  readonly player: PlayerKind;
}

/** One entrant's way through the plays. */
class Visit {
  private readonly judge: Judge;
  private readonly worst = { aimError: 0, restTravel: 0, restTurn: 0 };
  private readonly incidents: Incident[] = [];

  constructor(private readonly entrant: Entrant) {
    this.judge = new Judge(entrant.rate);
  }

  get score(): Score {
    return { ...this.judge.figures, ...this.worst, incidents: this.incidents };
  }

  play({ seed, level, scene, errands, player: kind }: Play): void {
    const { asset, rate, locksOn } = this.entrant;
    const [hero, enemy] = ["hero", "enemy"].map((name) => new TransformNode(name, scene));
    const cameras = new CameraSystem(scene, { autoUpdate: false, input: false });
    cameras.aspectRatio = ASPECT_RATIO;
    const errors: unknown[] = [];
    cameras.onErrorObservable.add((error) => errors.push(error));
    const context = cameras.push(asset, { target: hero });
    const viewAt = (time: number): View => {
      hero.rotation.y = errands.placeAt(time, hero.position) / DEGREES;
      scene.incrementRenderId();
      cameras.update(1 / rate);
      return new View(cameras.camera, ASPECT_RATIO);
    };

    const player = kind.create(createRandom(seed));
    let view = viewAt(0);
    const asked = { yaw: yawOf(view.forward), pitch: -Math.asin(view.forward.y) * DEGREES };
    let stick: Stick = [0, 0];
    let isLocked = false;
    let open: Incident[] = [];
    this.judge.startPlay();
    for (let frame = 0; frame < errands.duration * rate; frame++) {
      const moment = errands.momentAt(frame / rate);
      if (moment.enemy) enemy.position.copyFrom(moment.enemy);
      if (locksOn && isLocked !== !!moment.enemy) {
        isLocked = !isLocked;
        context.setTarget("enemy", isLocked ? enemy : null);
      }
      if (frame % (rate / DECISION_RATE) === 0)
        stick = player(moment.doing === "standing" ? undefined : moment.heading, yawOf(view.forward));
      const [yaw, pitch] = isLocked ? [0, 0] : [stick[0] / rate, stick[1] / rate];
      cameras.look(yaw, pitch);
      view = viewAt((frame + 1) / rate);

      const aim = Quaternion.FromEulerAngles((asked.pitch += pitch) / DEGREES, (asked.yaw += yaw) / DEGREES, 0);
      this.note("aimError", angleBetween(view.forward, Vector3.Forward().applyRotationQuaternionInPlace(aim)));
      open = this.judge.see(level.blocks, view, hero.position, yaw).map((fault) => {
        let incident = open.find((incident) => incident.fault === fault);
        if (!incident) {
          const who = `seed ${seed}, player ${kind.name}, ${(frame / rate).toFixed(2)} s`;
          const what = `hero ${moment.doing}${isLocked ? ", locked on," : ""} at ${textOf(hero.position)}`;
          incident = { fault, frames: 0, place: `${who}: ${what}, camera at ${textOf(view.position)}` };
          this.incidents.push(incident);
        }
        incident.frames++;
        return incident;
      });
    }

    this.rest(() => viewAt(errands.duration));
    if (errors.length > 0) throw new Error(`A rig failed in the level of seed ${seed}.`, { cause: errors[0] });
    for (const used of [cameras, hero, enemy]) used.dispose();
  }

  private rest(nextView: () => View): void {
    const { rate } = this.entrant;
    const views = Array.from({ length: (SETTLING_SECONDS + 1) * rate }, nextView).slice(-rate - 1);
    const total = (step: (a: View, b: View) => number): number =>
      views.slice(1).reduce((sum, view, at) => sum + step(view, views[at]), 0);
    this.note(
      "restTravel",
      total((a, b) => Vector3.Distance(a.position, b.position)),
    );
    this.note(
      "restTurn",
      total((a, b) => angleBetween(a.forward, b.forward)),
    );
  }

  private note(name: keyof Visit["worst"], value: number): void {
    this.worst[name] = Math.max(this.worst[name], value);
  }
}

const textOf = ({ x, y, z }: Vector3): string => `(${[x, y, z].map((part) => part.toFixed(2)).join(", ")})`;

/** Has every player play each seed's level with every entrant. An odd seed's is one triangle mesh, an even one's boxes. */
export function tour(entrants: readonly Entrant[], seeds: readonly number[]): Score[] {
  const visits = entrants.map((entrant) => new Visit(entrant));
  for (const seed of seeds) {
    const level = new Level(seed);
    const { scene } = createPhysicsScene((scene) => (seed % 2 ? addAsOneMesh : addAsBoxes)(level.blocks, scene));
    ON_ERRANDS.forEach((player, at) => {
      const errands = new Errands(level, 100 * seed + at, PLAY_SECONDS);
      for (const visit of visits) visit.play({ seed, level, scene, errands, player });
    });
    scene.getEngine().dispose();
  }
  return visits.map((visit) => visit.score);
}
