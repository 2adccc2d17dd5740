/** One drag, or one spell of typing. Whoever takes its edits fills it in. */
export interface Gesture {
  /** Takes back all that it has changed. */
  undo?: () => void;
  /** Why its last value was not taken. */
  fault?: string;
}

/** Takes a user's change, and draws the control again before it returns. */
export type Edit<TValue> = (value: TValue, gesture?: Gesture) => void;

export interface ControlProps<TValue, TEdited = TValue> {
  readonly label: string;
  readonly value: TValue;
  readonly edit: Edit<TEdited>;
}

export function historyKeyOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): "undo" | "redo" | undefined {
  if (!(ctrlKey || metaKey) || !/^[zy]$/i.test(key)) return undefined;
  return shiftKey || key.toLowerCase() === "y" ? "redo" : "undo";
}
