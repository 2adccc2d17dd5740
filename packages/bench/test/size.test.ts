import { expect, test } from "@jest/globals";
import { addedToGame, LEAN, SYSTEM } from "../src/size.js";

test.each([
  ["the lean entry", 62, LEAN],
  ["CameraSystem", 115, SYSTEM],
])("%s adds at most %d kB gzipped to a small game", (_, most, imports) => {
  const added = addedToGame(imports) / 1000;
  expect(added).toBeGreaterThan(10);
  expect(added).toBeLessThanOrEqual(most);
});
