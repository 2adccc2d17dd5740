import { inputFields, MOUSE_BUTTONS } from "../../../core/src/asset/grammar.js";
import type { Field } from "../../../core/src/contracts/field.js";
import { checkKeys } from "../../../core/src/support/options.js";

/**
 * How the player's devices move the camera. None of it applies to `look` and `zoom` calls of your own.
 * Assigning a bad value throws, and changes nothing. A setting that can be "auto" starts so, and then follows the
 * `input` of the asset that directs.
 */
export interface CameraInputSettings {
  /** Whether any device is listened to. */
  enabled: boolean;
  /** Whether the mouse, trackpad, pen and touches are listened to. */
  pointer: boolean;
  /** Whether a click in the view locks the mouse, which then looks with no button held. Default: false. */
  pointerLock: boolean;
  /** Whose right stick looks: the pad with this index, any pad with the standard layout (the default), or none. */
  gamepad: number | "any" | false;
  /** Degrees of yaw and of pitch for each pixel moved. Default: `[0.2, 0.2]`. */
  sensitivity: [number, number];
  /** A factor on how fast the wheel and pinches zoom; a negative one reverses them. Default: 1. */
  zoomSensitivity: number;
  /** Degrees a second with the stick pushed all the way. Default: 180. */
  stickSpeed: number;
  /** The share of the stick's travel, from 0 to 1, that does nothing. Default: 0.15. */
  deadZone: number;
  invertX: boolean;
  invertY: boolean;
  /** The power that the right stick's tilt is raised to. Over 1 gives finer aim. With no wish: 1. */
  stickCurve?: number | "auto";
  /** The seconds that the right stick takes to reach full speed. With no wish: 0. */
  stickAcceleration?: number | "auto";
  /** A factor on `stickSpeed` for pitch. With no wish: 1. */
  stickPitchScale?: number | "auto";
  /** The mouse buttons that drag to look. With no wish: any. */
  lookButtons?: readonly ("left" | "right" | "middle")[] | "auto";
  /** The mouse buttons that drag the ground. With "left", fingers do too. With no wish: none. */
  panButtons?: readonly ("left" | "right" | "middle")[] | "auto";
  /** Whether WASD and the arrows move, E rises and Q sinks. With no wish: false. */
  keys?: boolean | "auto";
  /** Whether the left stick moves, and the triggers rise and sink. With no wish: false. */
  moveStick?: boolean | "auto";
  /** How near an edge of the view, in CSS pixels, the mouse moves it. With no wish: 0, which is off. */
  edges?: number | "auto";
}

type Rule = [standard: unknown, wanted: string, accepts: (value: unknown) => boolean];

const flag = (standard: boolean): Rule => [standard, "true or false", (value) => typeof value === "boolean"];
const amount = (standard: number): Rule => [standard, "a finite number", Number.isFinite];
const isIndex = (value: unknown): boolean => Number.isInteger(value) && (value as number) >= 0;
const isPair = (value: unknown): boolean => Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);

const isButtons = (value: unknown): boolean =>
  Array.isArray(value) && value.every((name) => MOUSE_BUTTONS.includes(name));

/** Takes what an asset may wish for, or "auto". */
function wishRule({ kind, min = 0 }: Field): Rule {
  const [, wanted, accepts]: Rule =
    kind === "list"
      ? [0, `a list from ${JSON.stringify(MOUSE_BUTTONS)}`, isButtons]
      : kind === "number"
        ? [0, `at least ${min}`, (value) => Number.isFinite(value) && (value as number) >= min]
        : flag(false);
  return ["auto", `${wanted}, or "auto"`, (value) => value === "auto" || accepts(value)];
}

/** `onSet` is called for each value that is given, now or later. */
export function createInputSettings(
  given: boolean | Partial<CameraInputSettings> = true,
  onSet: () => void,
): CameraInputSettings {
  const rules: Record<string, Rule> = {
    enabled: flag(given !== false),
    pointer: flag(true),
    pointerLock: flag(false),
    gamepad: ["any", 'an index, "any" or false', (value) => value === "any" || value === false || isIndex(value)],
    sensitivity: [[0.2, 0.2], "a value like [0.2,0.2]", isPair],
    zoomSensitivity: amount(1),
    stickSpeed: amount(180),
    deadZone: [0.15, "a number from 0 to 1", (value) => typeof value === "number" && value >= 0 && value <= 1],
    invertX: flag(false),
    invertY: flag(false),
  };
  for (const [name, field] of Object.entries(inputFields)) rules[name] = wishRule(field);

  const settings = {} as CameraInputSettings;
  for (const [name, [standard, wanted, accepts]] of Object.entries(rules)) {
    let current = standard;
    Object.defineProperty(settings, name, {
      enumerable: true,
      get: () => current,
      set(value: unknown) {
        if (!accepts(value)) throw new TypeError(`CameraSystem: input.${name} must be ${wanted}.`);
        current = Array.isArray(value) ? [...value] : value;
        onSet();
      },
    });
  }

  if (typeof given === "boolean") return settings;
  checkKeys("CameraSystem input", given, Object.keys(rules) as (keyof CameraInputSettings)[]);
  for (const [name, value] of Object.entries(given)) {
    if (value !== undefined) Object.assign(settings, { [name]: value });
  }
  return settings;
}
