// `npm run tour -- [SEED…] [--row NAME] [--incidents] [--json] [--write]`: see docs/tour.md.
import { runBundled } from "./runBundled.js";

runBundled("tour", "packages/bench/src/tour/index.ts");
