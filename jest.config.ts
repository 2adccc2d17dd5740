/** @jest-config-loader esbuild-register */
import { availableParallelism } from "node:os";
import type { Config } from "jest";
import tsconfig from "./tsconfig.json";

const ownEntryPoints = Object.entries(tsconfig.compilerOptions.paths).map(([name, [file]]) => [
  `^${name}$`,
  `<rootDir>/${file}`,
]);

const config: Config = {
  roots: ["<rootDir>/packages", "<rootDir>/playground", "<rootDir>/test-support", "<rootDir>/docs"],
  testMatch: ["**/test/**/*.test.ts"],
  extensionsToTreatAsEsm: [".ts", ".tsx"],
  moduleNameMapper: { ...Object.fromEntries(ownEntryPoints), "^(\\.{1,2}/.*)\\.js$": "$1" },
  transform: {
    "\\.tsx?$": "<rootDir>/scripts/jestTransform.js",
  },
  testEnvironment: "<rootDir>/scripts/jestEnvironment.js",
  testSequencer: "<rootDir>/scripts/jestSequencer.js",
  // Jest keeps a core for itself, which on a machine with two would leave one worker.
  maxWorkers: Math.max(availableParallelism() - 1, 2),
  // Software WebGL and Havok's start-up are slow on a busy machine. No test asserts on time.
  testTimeout: 120_000,
};

export default config;
