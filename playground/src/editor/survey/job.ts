import { contextsOf } from "../../../../packages/editor/src/internals.js";
import type { Point } from "../../../../packages/level/src/index.js";
import { JUMP } from "../../character/intent.js";
import type { Game } from "../../game.js";
import type { Walker } from "../../levels/level.js";
import type { Workspace } from "../workspace.js";
import type { Job } from "./messages.js";
import { levelOf } from "./sceneLevel.js";

export function walkerOf({ play }: Game): Walker | undefined {
  return play.walker ?? play.character;
}

/** The level, the running asset and all that the game gives it, as they are now. */
export function jobFor(workspace: Workspace, { gait, start, leftOut }: Walker): Job {
  const { game, document, edited } = workspace;
  const { context } = game.play;
  const { parameters, targets } = workspace.inspect().contexts[contextsOf(game.cameras).indexOf(context)];
  const settable = Object.entries(parameters).filter(([name]) => context.asset.parameters[name].type !== "trigger");
  const others = Object.entries(targets).filter(([name, { isAlive }]) => isAlive && name !== "target");

  const level = levelOf(game);
  if (leftOut) level.notes.push(leftOut);
  if (document.text !== document.goodText)
    level.notes.push("The asset has problems, so this is its last good version.");
  for (const [name] of others) level.notes.push(`The target "${name}" stands still where it was.`);
  return {
    level,
    asset: { name: edited.fileName, source: document.goodText ?? game.level.cameraAsset },
    options: {
      ...gait,
      jump: game.level.actions.includes(JUMP) ? gait.jump : 0,
      starts: [[...start]],
      parameters: Object.fromEntries(settable),
      targets: Object.fromEntries(others.map(([name, { position }]) => [name, position as Point])),
    },
  };
}
