import type { Havok } from "./plugin.js";
import { BodyHit, Querier, Question } from "./querier.js";
import { check, checkCode, checked } from "./status.js";

// Havok's C structs, in 4-byte words. A query starts with its shape, and a result with its measure.
const CAST = { rotation: 2, from: 6, to: 9, skipped: 14 } as const;
const OVERLAP = { from: 2, rotation: 5, reach: 9, skipped: 12 } as const;
const RESULT = { body: 18, point: 26, normal: 29 } as const;
/** For each struct, with room to spare for a Havok whose structs have grown. */
const WORDS = 128;

/** Asks Havok's WebAssembly exports, with structs in its own memory. That takes half the time, and makes no garbage. */
class DirectQuerier extends Querier {
  /** Where each struct starts, in words. What is never written stays 0: a rotation's axis, and "hit triggers". */
  private readonly _cast = this._havok._malloc(3 * WORDS * 4) >>> 2;
  private readonly _overlap = this._cast + WORDS;
  private readonly _result = this._overlap + WORDS;
  /** Reading an id makes an object of it, so the last one is kept, and compared by its two halves. */
  private readonly _lastBody = new BigUint64Array(1);
  private readonly _lastHalves = new Int32Array(this._lastBody.buffer);
  private _lastId = 0n;

  constructor(havok: Havok) {
    super(havok);
    havok.HEAPU8.fill(0, this._cast * 4, this._result * 4);
  }

  override ask(question: Question): number {
    const { isCast, world, from, to } = question;
    const { _havok: havok, _result: result } = this;
    // Not kept, as these views are replaced whenever Havok's memory grows.
    const { HEAPF32: floats, HEAPU64: ids } = havok;
    const collector = this._collectorFor(question)[0];
    const query = isCast ? this._cast : this._overlap;
    ids[query >> 1] = question.sphere[0];
    ids[(query + (isCast ? CAST.skipped : OVERLAP.skipped)) >> 1] = question.skipped[0];
    floats[query + (isCast ? CAST.rotation : OVERLAP.rotation) + 3] = 1;
    from.toArray(floats, query + (isCast ? CAST.from : OVERLAP.from));
    if (isCast) {
      to.toArray(floats, query + CAST.to);
      checkCode(havok._HP_World_ShapeCastWithCollector(world[0], collector, query * 4));
    } else {
      floats[query + OVERLAP.reach] = question.reach;
      checkCode(havok._HP_World_ShapeProximityWithCollector(world[0], collector, query * 4));
    }
    checkCode(havok._HP_QueryCollector_GetNumHits(collector, result * 4));
    return havok.HEAP32[result];
  }

  override read(question: Question, index: number, hit: BodyHit): void {
    const { _havok: havok, _result: result, _lastHalves: last } = this;
    const collector = this._collectorFor(question)[0];
    if (question.isCast) checkCode(havok._HP_QueryCollector_GetShapeCastResult(collector, index, result * 4));
    else checkCode(havok._HP_QueryCollector_GetShapeProximityResult(collector, index, result * 4));

    const { HEAPF32: floats, HEAP32: words } = havok;
    const body = result + RESULT.body;
    if (words[body] !== last[0] || words[body + 1] !== last[1]) {
      this._lastId = this._lastBody[0] = havok.HEAPU64[body >> 1];
    }
    hit.body = this._lastId;
    hit.measure = floats[result];
    hit.point.fromArray(floats, result + RESULT.point);
    hit.normal.fromArray(floats, result + RESULT.normal);
  }

  override dispose(): void {
    super.dispose();
    this._havok._free(this._cast * 4);
  }
}

/** Havok does not document its structs, so the direct way is taken only if it answers as the bindings do. */
export function createQuerier(havok: Havok): Querier {
  const queriers = [new DirectQuerier(havok), new Querier(havok)];
  const [chosen, other] = agree(havok, queriers) ? queriers : queriers.reverse();
  other.dispose();
  return chosen;
}

/** Tries a cast and an overlap, each with and without a skipped body, in a world of one ball. */
function agree(havok: Havok, queriers: Querier[]): boolean {
  const question = new Question();
  const world = (question.world = checked(havok.HP_World_Create()));
  const sphere = (question.sphere = checked(havok.HP_Shape_CreateSphere([0.1, 0.2, 0.3], 1)));
  const body = checked(havok.HP_Body_Create());
  check(havok.HP_Body_SetShape(body, sphere));
  check(havok.HP_World_AddBody(world, body, false));
  question.to.set(-0.1, -0.3, -0.2);

  const answersOf = (querier: Querier): string =>
    [0, 1, 2, 3].reduce((answers, trial) => {
      const hit = new BodyHit();
      question.isCast = trial < 2;
      question.skipped = trial % 2 ? body : [0n];
      question.from.set(0.5, 0.75, question.isCast ? 3 : 2);
      if (querier.ask(question) > 0) querier.read(question, 0, hit);
      return answers + Object.values(hit).join();
    }, "");
  try {
    return answersOf(queriers[0]) === answersOf(queriers[1]);
  } catch {
    return false;
  } finally {
    check(havok.HP_World_RemoveBody(world, body));
    check(havok.HP_Body_Release(body));
    check(havok.HP_Shape_Release(sphere));
    check(havok.HP_World_Release(world));
  }
}
