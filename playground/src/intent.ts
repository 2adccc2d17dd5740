/** What the player asks for in this frame, whatever the device. */
export interface Intent {
  /** From -1 to 1, relative to the camera. */
  right: number;
  forward: number;
  sprint: boolean;
  aim: boolean;
  /** True for the one frame after the press. */
  jump: boolean;
}
