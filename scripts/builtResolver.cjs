// `npm test -- --resolver ./scripts/builtResolver.cjs PATH` runs Node's tests on `dist/`, in place of the source.

/** @type {(path: string, options: { defaultResolver(path: string, options: object): string }) => string} */
module.exports = (path, options) =>
  options
    .defaultResolver(path, options)
    .replace(/packages([\\/](?:core|babylon|debug)[\\/]src[\\/].*)\.ts$/, "dist$1.js");
