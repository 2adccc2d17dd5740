import { Game } from "./game.js";
import { Hud } from "./hud.js";
import { DEFAULT_LEVEL, findLevel } from "./levels/registry.js";

declare global {
  interface Window {
    /** For the browser's console and for tests. */
    game?: Game;
  }
}

const query = new URLSearchParams(location.search);
const levelName = query.get("level") ?? DEFAULT_LEVEL;
const hud = new Hud(levelName, (picked) => {
  query.set("level", picked);
  location.search = query.toString();
});

try {
  const game = await Game.create(document.querySelector("canvas")!, findLevel(levelName));
  hud.attach(game);
  window.game = game;

  // With ?manual, time passes only when `game.step` is called.
  if (query.has("manual")) game.step(0);
  else game.run();
} catch (error) {
  hud.showFailure(error);
  throw error;
}
