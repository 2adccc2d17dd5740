// Runs the wall soak for longer than the tests do: `npm run soak -- FRAMES`.
const [frames = "1000000"] = process.argv.splice(2, Infinity, "packages/babylon/test/soak");
if (!/^[1-9]\d*$/.test(frames)) throw new Error(`The number of frames must be a whole number, not "${frames}".`);
process.env.SOAK_FRAMES = frames;
await import("./test.js");
