// `npm run bench -- [PART…] [--write]`: see docs/performance.md.
import { runBundled } from "./runBundled.js";

runBundled("bench", "packages/bench/src/index.ts");
