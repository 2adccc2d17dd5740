import type { CameraContext } from "babylon-gameplay-cameras";
import dialogue from "../../../presets/dialogue.json?raw";
import photo from "../../../presets/photo.json?raw";
import type { Character } from "../character/character.js";
import { EYES } from "../character/figure.js";
import type { Action } from "../controls/action.js";
import type { Stage } from "./level.js";

export const TALK: Action = { label: "Talk", keys: ["KeyT"], hint: "T", gamepadButton: 2 };
export const PHOTO: Action = { label: "Photo", keys: ["KeyV"], hint: "V", gamepadButton: 8 };

/** Whose face is shown, for `LINE_TIME` seconds each. */
const SPEAKERS = ["partner", "target", "partner", "both"];
const LINE_TIME = 2.5;

type Speaker = readonly [character: Character, height: number];

/** A conversation and a photo mode, each pushed over the player's camera while it lasts. */
export class Interludes {
  private talk: CameraContext | undefined;
  private photo: CameraContext | undefined;
  private talkTime = 0;

  constructor(private readonly stage: Stage) {}

  get isTalking(): boolean {
    return !!this.talk;
  }

  get isPaused(): boolean {
    return !!this.photo;
  }

  update(dt: number, [hero, partner]: readonly Speaker[]): void {
    const { cameras, controls } = this.stage;
    if (controls.wasPressed(PHOTO)) {
      this.photo?.remove();
      this.photo = this.photo ? undefined : cameras.push(photo, { target: hero[0].target, realTime: true });
      cameras.timeScale = this.photo ? 0 : 1;
    }
    // For the stick on a touch screen. The preset listens to the keys and a pad by itself.
    if (this.photo) return cameras.move(controls.right, controls.forward);

    this.talkTime += dt;
    const speaker = SPEAKERS.at(Math.floor(this.talkTime / LINE_TIME));
    if (!this.talk) {
      if (controls.wasPressed(TALK)) this.startTalk(hero, partner);
    } else if (speaker && !controls.wasPressed(TALK)) {
      this.talk.set("speaker", speaker);
    } else {
      this.talk.remove();
      this.talk = undefined;
    }
  }

  private startTalk([hero, height]: Speaker, [partner, partnerHeight]: Speaker): void {
    hero.turnToward(partner.position);
    partner.turnToward(hero.position);
    this.talkTime = 0;
    this.talk = this.stage.cameras.push(dialogue, {
      target: hero.target,
      targets: { partner: partner.target },
      parameters: { height: EYES * height, partnerHeight: EYES * partnerHeight },
    });
  }
}
