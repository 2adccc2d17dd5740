/** How the player's devices move the camera. None of it applies to `look` and `zoom` calls of your own. */
export interface CameraInputSettings {
  /** Whether any device is listened to. */
  enabled: boolean;
  /** Whether dragging and the wheel are listened to. */
  pointer: boolean;
  /** Degrees of yaw and of pitch for each pixel dragged. Default: `[0.2, 0.2]`. */
  sensitivity: [number, number];
  /** A factor on how fast the wheel zooms; a negative one reverses it. Default: 1. */
  zoomSensitivity: number;
  invertX: boolean;
  invertY: boolean;
}

export function createInputSettings(given: boolean | Partial<CameraInputSettings> = true): CameraInputSettings {
  const settings: CameraInputSettings = {
    enabled: given !== false,
    pointer: true,
    sensitivity: [0.2, 0.2],
    zoomSensitivity: 1,
    invertX: false,
    invertY: false,
  };
  if (typeof given === "boolean") return settings;

  const names = Object.keys(settings);
  for (const [name, value] of Object.entries(given)) {
    if (!names.includes(name)) throw new TypeError(`CameraSystem: input has no "${name}". It has ${names.join(", ")}.`);
    if (value === undefined) continue;
    const standard = settings[name as keyof CameraInputSettings];
    if (!isLike(value, standard)) {
      throw new TypeError(`CameraSystem: input.${name} must be a value like ${JSON.stringify(standard)}.`);
    }
    Object.assign(settings, { [name]: Array.isArray(value) ? [...value] : value });
  }
  return settings;
}

function isLike(value: unknown, standard: unknown): boolean {
  if (Array.isArray(standard)) {
    return Array.isArray(value) && value.length === standard.length && value.every(Number.isFinite);
  }
  return typeof standard === "number" ? Number.isFinite(value) : typeof value === typeof standard;
}
