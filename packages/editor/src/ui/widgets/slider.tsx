import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { ControlProps, Gesture } from "./gesture.js";
import { NumberBox } from "./inputs.js";

export interface Limits {
  readonly min?: number;
  readonly max?: number;
  readonly unit?: string;
  /** The slider spans `min` to `max`, however far apart they are. */
  readonly isWhole?: boolean;
}

/** How far a slider goes for a unit, unless the value or the limits say otherwise. */
const USUAL_REACH = new Map([
  ["m", 10],
  ["s", 2],
  ["°", 180],
  ["Hz", 30],
  ["m/s", 20],
  ["°/s", 360],
]);

/** The least of 1, 2, 5, 10, 20… that is no less than a positive size. */
export function roundUp(size: number): number {
  const decade = 10 ** Math.floor(Math.log10(size));
  return decade * ([1, 2, 5].find((factor) => factor * decade >= size) ?? 10);
}

/** A power of ten that cuts a span into some hundreds of steps. */
export function stepFor(span: number): number {
  return Number(`1e${Math.floor(Math.log10(span || 1)) - 2}`);
}

export function snap(value: number, step: number): number {
  return Number((Math.round(value / step) * step).toPrecision(12));
}

export function sliderRange(
  { min = -Infinity, max = Infinity, unit = "", isWhole }: Limits,
  value: number,
): [number, number] {
  const usual = USUAL_REACH.get(unit) ?? 2;
  if (max - min < (isWhole ? Infinity : 10 * usual)) return [min, max];
  const size = Math.max(Math.abs(value), min, -max);
  const reach = size < usual ? usual : roundUp(size * 1.5);
  return [Math.max(min, -reach), Math.min(max, reach)];
}

/** A slider with a number box. The box takes what is beyond the slider's ends, and the slider then grows. */
export function Slider(props: ControlProps<number | undefined, number> & { readonly limits: Limits }): JSX.Element {
  const { label, value, edit, limits } = props;
  const place = value ?? 0;
  const drag = useRef<Gesture | undefined>(undefined);
  const ends = useRef({ low: NaN, high: NaN, limits });
  const old = ends.current;
  // The ends stay while the value is between them, or they would run away from a drag.
  if (!(place >= old.low && place <= old.high) || old.limits.min !== limits.min || old.limits.max !== limits.max) {
    const [low, high] = sliderRange(limits, place);
    ends.current = { low, high, limits };
  }
  const { low, high } = ends.current;
  const step = stepFor(high - low);
  // Steps count from `min`, so it must be a whole number of them.
  const min = snap(Math.ceil(low / step - 1e-9) * step, step);
  const begin = (event: Event): void => {
    if (!(event as KeyboardEvent).repeat) drag.current = {};
  };
  return (
    <span class="inline slider">
      <input
        type="range"
        aria-label={label}
        min={min}
        max={high}
        step={step}
        value={place}
        onPointerDown={begin}
        onKeyDown={begin}
        onInput={({ currentTarget }) => edit(currentTarget.valueAsNumber, drag.current)}
      />
      <NumberBox label={label} value={value} edit={edit} />
      <span class="unit">{limits.unit}</span>
    </span>
  );
}
