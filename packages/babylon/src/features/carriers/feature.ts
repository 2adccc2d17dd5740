import { Ride } from "../../../../core/src/runtime/contexts/ride.js";
import { CameraFeature } from "../../host/feature.js";

/** Lets `setCarrier` and `setUp` be called. */
export function carriersFeature(): CameraFeature {
  return new CameraFeature("carriers", ({ system }) => {
    system._pipeline.createRide = (context) => new Ride(context);
    return {};
  });
}
