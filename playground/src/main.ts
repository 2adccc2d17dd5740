import { Game } from "./game.js";
import { Hud } from "./hud.js";
import { courtyard } from "./levels/courtyard.js";

declare global {
  interface Window {
    /** For the browser's console and for tests. */
    game?: Game;
  }
}

const hud = new Hud();

try {
  const game = await Game.create(document.querySelector("canvas")!, courtyard);
  hud.attach(game);
  window.game = game;

  // With ?manual, time passes only when `game.step` is called.
  if (new URLSearchParams(location.search).has("manual")) game.step(0);
  else game.run();
} catch (error) {
  hud.showFailure(error);
  throw error;
}
