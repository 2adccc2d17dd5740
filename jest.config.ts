/** @jest-config-loader esbuild-register */
import type { Config } from "jest";
import tsconfig from "./tsconfig.json";

const ownEntryPoints = Object.entries(tsconfig.compilerOptions.paths).map(([name, [file]]) => [
  `^${name}$`,
  `<rootDir>/${file}`,
]);

// Tests are only transpiled: `npm run typecheck` checks the source.
const compilerOptions = {
  target: "ES2022",
  module: "ESNext",
  rootDir: ".",
  isolatedModules: true,
  esModuleInterop: true,
  verbatimModuleSyntax: false,
};

const config: Config = {
  roots: ["<rootDir>/packages", "<rootDir>/playground", "<rootDir>/test-support", "<rootDir>/docs"],
  testMatch: ["**/test/**/*.test.ts"],
  extensionsToTreatAsEsm: [".ts"],
  moduleNameMapper: { ...Object.fromEntries(ownEntryPoints), "^(\\.{1,2}/.*)\\.js$": "$1" },
  transform: {
    "\\.ts$": ["ts-jest", { useESM: true, tsconfig: compilerOptions }],
  },
  // Software WebGL and Havok's start-up are slow on a busy machine. No test asserts on time.
  testTimeout: 120_000,
};

export default config;
