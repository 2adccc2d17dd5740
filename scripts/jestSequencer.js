import { createRequire } from "node:module";

/** @type {typeof import("@jest/test-sequencer").default} */
const Sequencer = createRequire(import.meta.url)("@jest/test-sequencer").default;
const SLOW = /(\.browser|\.desktop|\.firefox|longPlay)\.test\.ts$/;

/** With no times from an earlier run, Jest starts the largest files first. A short but slow one would then end alone. */
export default class extends Sequencer {
  /**
   * @override
   * @param {Parameters<InstanceType<typeof Sequencer>["sort"]>[0]} tests
   */
  async sort(tests) {
    const sorted = await super.sort(tests);
    if (sorted.some(({ duration }) => duration !== undefined)) return sorted;
    return sorted.sort((a, b) => Number(SLOW.test(b.path)) - Number(SLOW.test(a.path)));
  }
}
