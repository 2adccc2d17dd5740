import { checkKeys } from "../../../core/src/support/options.js";

/**
 * How the player's devices move the camera. None of it applies to `look` and `zoom` calls of your own.
 * Assigning a bad value throws, and changes nothing.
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
}

type Rule = [standard: unknown, wanted: string, accepts: (value: unknown) => boolean];

const flag = (standard: boolean): Rule => [standard, "true or false", (value) => typeof value === "boolean"];
const amount = (standard: number): Rule => [standard, "a finite number", Number.isFinite];
const isIndex = (value: unknown): boolean => Number.isInteger(value) && (value as number) >= 0;
const isPair = (value: unknown): boolean => Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);

/** `onSet` is called for each value that is given, now or later. */
export function createInputSettings(
  given: boolean | Partial<CameraInputSettings> = true,
  onSet: () => void,
): CameraInputSettings {
  const rules: Record<keyof CameraInputSettings, Rule> = {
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
