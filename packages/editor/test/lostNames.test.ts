import { expect, test } from "@jest/globals";
import { CameraSystemEvaluator } from "babylon-gameplay-cameras";
import { AssetDocument } from "../src/model/assetDocument.js";
import { EditedAsset } from "../src/model/editedAsset.js";

const TEXT = `{ "parameters": { "aiming": false, "spare": 1 }, "rigs": { "follow": { "nodes": [] }, "shake": { "nodes": [] } } }`;
const RENAMED = TEXT.replace("aiming", "zoomed").replace("shake", "jolt").replace("spare", "extra");
const USED = ['the parameter "aiming"', 'the rig "shake"'];

test.each([
  ["an edit", (edited) => edited.document.replace(RENAMED)],
  ["a reload from outside the editor", (_edited, player) => player.reload(RENAMED)],
])("the game's calls for names that %s took away are absorbed, and told once", (_name, change) => {
  const player = new CameraSystemEvaluator().push(TEXT);
  const edited = new EditedAsset(new AssetDocument(TEXT), TEXT, "camera.json");
  const { lostNames, pins } = edited;
  edited.runIn([player], []);
  const told = [];
  lostNames.onUsed.add((label) => told.push(label));
  const play = () => {
    player.set("aiming", true);
    player.addRig("shake", "visual").remove();
    player.addRig("follow", "global", { parameters: { aiming: true } }).remove();
  };
  play();
  // A pin is no use by the game.
  pins.pin("spare", 2);
  pins.release();

  change(edited, player);
  expect(lostNames.missingFrom(player.asset)).toEqual(USED);
  play();
  play();
  expect([told, player.get("aiming")]).toEqual([USED, true]);
  expect(() => player.addRig("never", "visual")).toThrow("never");

  player.reload(TEXT);
  expect(lostNames.missingFrom(player.asset)).toEqual([]);
  player.reload(RENAMED);
  lostNames.release();
  expect(play).toThrow("aiming");
});
