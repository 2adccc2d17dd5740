/** Something that the player can do, and how each device does it. A level declares its own. */
export interface Action {
  /** For the help and for its button. */
  readonly label: string;
  /** `KeyboardEvent.code` values, which go by position, so that every layout gets the same shape. */
  readonly keys: readonly string[];
  /** Its keys as the help shows them. */
  readonly hint: string;
  readonly rightMouse?: boolean;
  /** An index in the standard gamepad layout. */
  readonly gamepadButton?: number;
  /** When it has a button on screen. Default: on touch devices. */
  readonly button?: "touch" | "always" | "never";
  /** Its button stays down until the next tap, which frees the thumb. */
  readonly latches?: boolean;
}
