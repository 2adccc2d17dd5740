import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { type QueryKind, type QueryTap, ROOM_STEPS } from "../collision/probe.js";
import type { CollisionHit, CollisionQueries } from "../contracts/world.js";
import type { Answer, RecordedFrame } from "./format.js";
import { digestOf, isSameQuestion } from "./questions.js";

/** Gives a replay the answers that physics gave, and notices when it asks something else. */
export class RecordedWorld implements CollisionQueries, QueryTap {
  private answers: NonNullable<RecordedFrame["answers"]> = {};
  private readonly askedCounts = new Map<string, number>();
  private next: Answer | undefined;
  private hasAskedOther = false;

  /** Whether this frame has asked just what was recorded. */
  get isInStep(): boolean {
    const isUsedUp = ([kind, list]: [string, Answer[]]): boolean => list.length === (this.askedCounts.get(kind) ?? 0);
    return !this.hasAskedOther && Object.entries(this.answers).every(isUsedUp);
  }

  beginFrame({ answers = {} }: RecordedFrame): void {
    this.answers = answers;
    this.askedCounts.clear();
    this.hasAskedOther = false;
  }

  noteQuestion(kind: QueryKind, from: Vector3, to: Vector3, radius: number): void {
    const count = this.askedCounts.get(kind) ?? 0;
    this.askedCounts.set(kind, count + 1);
    const next = (this.next = this.answers[kind]?.[count]);
    if (next?.question !== undefined && !isSameQuestion(next.question, digestOf(from, to, radius)))
      this.hasAskedOther = true;
  }

  noteAnswer(): void {}

  castSphere(_from: Vector3, _to: Vector3, _radius: number, hit: CollisionHit): boolean {
    return this.answer(hit);
  }

  overlapSphere(_center: Vector3, _radius: number, hit: CollisionHit): boolean {
    return this.answer(hit);
  }

  /** With no answer on record, as for a kind of question that is newer than the recording, the way is clear. */
  private answer(hit: CollisionHit): boolean {
    if (this.next?.hasFailed) throw new RangeError("This query failed in the game.");
    const numbers = this.next?.hit;
    if (!numbers) return false;
    if (numbers.length === 1) {
      hit.distance = numbers[0] / ROOM_STEPS;
      return true;
    }
    hit.distance = numbers[0];
    hit.point.fromArray(numbers, 1);
    hit.normal.fromArray(numbers, 4);
    return true;
  }
}
