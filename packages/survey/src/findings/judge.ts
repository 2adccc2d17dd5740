import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Point } from "../../../level/src/index.js";
import type { Terrain } from "../ground/terrain.js";
import { scaleOf } from "../options.js";
import type { Entrant } from "../play/entrant.js";
import type { Play } from "../play/legs.js";
import { blocks } from "../play/walls.js";
import { type Fault, FAULTS } from "../result.js";
import type { MeshSet } from "../solids.js";
import { Picture } from "./picture.js";
import { Tally } from "./tally.js";

// Lengths are for a character 1.8 m high.
const HEAD = 1.6;
const CHEST = 1.2;
const CROWDED = 1;
const POP = 0.5;
/** That step at 60 fps. In a longer frame a pop must be as fast, or the player's own orbiting would count. */
const POP_SPEED = 30;
/** A camera that a wall has stopped is no farther from it than this. */
const BLAME_REACH = 0.7;
/** A rig that is shown for fewer seconds than this, between two showings of another, flickers. */
const FLICKER = 0.5;

/** Finds the faults in each frame that one entrant plays. */
export class Judge {
  readonly tally: Tally;
  /** Whether the camera is in the head even with no wall near. It is then neither crowded nor hidden. */
  readonly isFirstPerson: boolean;
  private readonly scale: number;
  private readonly blocking: MeshSet;
  private readonly opaque: MeshSet;
  private readonly solidUpClose: MeshSet;

  constructor(
    private readonly terrain: Terrain,
    entrant: Entrant,
  ) {
    const { solids, settings } = terrain;
    this.tally = new Tally(terrain);
    this.scale = scaleOf(settings);
    this.blocking = solids.select(blocks);
    this.opaque = solids.select(({ markup }) => markup.arm !== "fade");
    this.solidUpClose = solids.select(({ markup }) => markup.arm !== "fade" && (markup.near ?? "none") === "none");
    // At two places, since a fixed camera may happen to be at one.
    this.isFirstPerson = [0, 10].every((away) => {
      const [x, y, z] = terrain.starts[0].position;
      const cameras = entrant.start({ feet: [x + away, y, z], heading: 0, isMoving: false });
      cameras.update(0);
      const head = new Vector3(x + away, y + HEAD * this.scale, z);
      return Vector3.Distance(cameras.pose.position, head) < CROWDED * this.scale;
    });
  }

  /** Plays a leg to its end. */
  watch(play: Play): void {
    const { scale, tally } = this;
    const { solids, settings } = this.terrain;
    const { cameras, hero, leg } = play;
    const { position } = cameras.pose;
    const picture = new Picture(cameras.pose, solids, settings.aspectRatio);
    const [offset, lastOffset, lastPosition] = [new Vector3(), new Vector3(), new Vector3()];
    const [head, chest]: Point[] = [0, 1].map(() => [0, 0, 0]);
    const popStep = Math.max(POP, POP_SPEED / settings.fps) * scale;
    /** For each fault, the last frame that had it, and the first of that run. */
    const runs = Object.fromEntries(FAULTS.map((fault) => [fault, { first: 0, last: -Infinity }]));
    const rigs = [{ name: "", since: -Infinity }];
    let cutFrame = leg.leadIn;

    const blameNear = (point: Point): number => solids.nearestMesh(point, BLAME_REACH * scale, this.blocking);
    const note = (fault: Fault, mesh: number, badness?: number): void => {
      const { frame } = play;
      const run = runs[fault];
      if (run.last < frame - 1) run.first = frame;
      run.last = frame;
      if (frame < leg.first) return;
      tally.add(fault, {
        mesh,
        leg,
        frame,
        badness: badness ?? frame - run.first,
        feet: [...hero.feet],
        camera: [...picture.position],
        rig: rigs.at(-1)!.name,
      });
    };
    // A cut is meant, however far it goes.
    cameras.onCutObservable.add(() => (cutFrame = play.frame));
    cameras.onRigStartedObservable.add(
      ({ rig, layer }) => layer === "main" && rigs.push({ name: rig, since: play.frame }),
    );

    while (play.frame + 1 < leg.end) {
      const rigCount = rigs.length;
      play.step();
      picture.update();
      for (let axis = 0; axis < 3; axis++) head[axis] = chest[axis] = hero.feet[axis];
      head[1] += HEAD * scale;
      chest[1] += CHEST * scale;
      const distance = position.subtractFromFloatsToRef(head[0], head[1], head[2], offset).length();
      if (play.frame >= leg.first) tally.addFrame(hero.feet, distance);

      const cutMesh = picture.meshAtNearPlane(this.solidUpClose);
      if (cutMesh >= 0) note("inWall", cutMesh);
      if (!this.isFirstPerson) {
        if (distance < CROWDED * scale) note("crowded", blameNear(picture.position));
        else this.checkSight(picture, head, chest, note);
      }
      const step = Vector3.Distance(offset, lastOffset);
      // A camera that stands still while the hero runs by has not popped.
      if (cutFrame !== play.frame && step > popStep && Vector3.Distance(position, lastPosition) > popStep / 2) {
        // A camera that a wall has thrown in may land well short of that wall.
        const suspects = [0, 1, 0.25, 0.5, 0.75].map((share) => Vector3.Lerp(position, lastPosition, share).asArray());
        note("pop", suspects.map(blameNear).find((mesh) => mesh >= 0) ?? -1, step);
      }
      if (rigs.length > rigCount && rigs.length > 3) {
        const [before, brief, now] = rigs.slice(-3);
        const seconds = (now.since - brief.since) / settings.fps;
        if (before.name === now.name && brief.name !== now.name && seconds < FLICKER) note("flicker", -1, -seconds);
      }
      lastOffset.copyFrom(offset);
      lastPosition.copyFrom(position);
    }
  }

  private checkSight(picture: Picture, head: Point, chest: Point, note: (fault: Fault, mesh: number) => void): void {
    let hider = -1;
    for (const point of [head, chest]) {
      if (!picture.isOnScreen(point)) continue;
      const mesh = picture.meshBefore(point, this.opaque);
      if (mesh < 0) return;
      if (hider < 0) hider = mesh;
    }
    note(hider < 0 ? "offScreen" : "hidden", hider);
  }
}
