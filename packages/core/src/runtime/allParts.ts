import { Ride } from "./contexts/ride.js";
import { planDetour } from "./layers/detour.js";
import type { Pipeline } from "./pipeline.js";

/** Gives a pipeline the parts that a lean system may leave out. */
export function addAllParts(pipeline: Pipeline): void {
  pipeline.createRide = (context) => new Ride(context);
  pipeline.planDetour = planDetour;
}
