import { runInContext } from "node:vm";
import { TestEnvironment } from "jest-environment-node";

/** Built-ins that no test replaces. */
const BUILT_INS = `Math, Number, Object, Array, String, Boolean, Symbol, BigInt, JSON, Reflect, Map, Set, WeakMap, Error,
  Float32Array, Float64Array, Int32Array, Uint32Array, Uint16Array, isFinite, isNaN`;

/**
 * In Jest's sandbox each read of a global is a call into Node, which V8 cannot optimise. A script's constants are found
 * first. Jest's own `sandboxInjectedGlobals` does this for CommonJS alone.
 */
export default class extends TestEnvironment {
  /** @override */
  async setup() {
    await super.setup();
    runInContext(`const { ${BUILT_INS} } = globalThis;`, /** @type {object} */ (this.context));
  }
}
