import { expect } from "@jest/globals";
import { Actor, createEvaluator, record } from "../stage.js";
import { Deck, gapsOf, script } from "./deck.js";

const RATE = 50;

function playOn(deck, asset, rightHanded, isCarried) {
  const system = createEvaluator({ rightHanded });
  const errors = record(system.onErrorObservable);
  const [hero, enemy] = [new Actor(), new Actor(6, 1, 9)];
  const [target, other] = [hero, enemy].map((actor) => deck.carry(actor));
  const context = system.push(asset, { target, targets: { enemy: other } });
  if (isCarried) context.setCarrier(deck);
  const act = script(system, context, hero, enemy, other);
  const poses = Array.from({ length: 6 * RATE }, (_, frame) => {
    deck.moveTo(frame / RATE);
    act(frame / RATE, 1 / RATE);
    if (frame === 4.6 * RATE) context.setTarget("target", other, { blend: { duration: 0.6 } });
    if (frame === 5 * RATE) context.setTarget("target", target, { blend: { type: "Inertial", duration: 0.5 } });
    system.update(1 / RATE);
    return deck.see(system.pose);
  });
  expect(errors).toEqual([]);
  return poses;
}

/** The same play, on the ground and on a tumbling carrier, must look the same from where the hero stands. */
export function expectSameOnCarrier(asset) {
  for (const rightHanded of [false, true]) {
    const [still, carried] = [false, true].map((moves) => playOn(new Deck(moves), asset, rightHanded, moves));
    const { metres, degrees } = gapsOf(still, carried);
    expect(metres).toBeLessThan(0.001);
    expect(degrees).toBeLessThan(0.01);
  }
}
