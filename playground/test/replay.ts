import { expect } from "@jest/globals";

/** The camera's and some nodes' world matrices, as a frame is drawn. */
const drawn = (page, names) =>
  page.evaluate((names) => {
    const { game } = window;
    let seen;
    game.scene.onAfterDrawPhaseObservable.addOnce(() => {
      const nodes = [game.scene.activeCamera, ...names.map((name) => game.scene.getTransformNodeByName(name))];
      seen = nodes.flatMap((node) => [...node.getWorldMatrix().m]);
    });
    game.step(0);
    return seen;
  }, names);

/** Records two plays, of which the first takes `frames` frames, and expects the replay to draw the moment between as it was. */
export async function expectReplayed(page, names, frames, before, after) {
  await page.getByRole("button", { name: "Record", exact: true }).click();
  await before();
  const then = await drawn(page, names);
  await after();
  await page.getByRole("button", { name: /^Stop/ }).click();
  await page.getByRole("slider", { name: "Frame" }).fill(String(frames));
  expect(await drawn(page, names)).toEqual(then.map((value) => expect.closeTo(value, 2)));
}
