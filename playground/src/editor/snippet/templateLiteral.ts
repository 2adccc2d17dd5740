const PLAIN = /^[\p{L}\p{N}\p{P}\p{S}]+$/u;

/**
 * JavaScript source for `text`, as close to it as is safe in a module, in a page's script element and in the Playground.
 * The Playground drops hidden characters and normalises the rest, which would turn a full-width backtick into a real one.
 */
export function templateLiteral(text: string): string {
  const escaped = text
    .replace(/\\|`|\$(?=\{)/g, "\\$&")
    .replace(/<(?=[/!])/g, "<\\")
    .replace(/[^\t\n -~]+/g, (run) => (PLAIN.test(run) && run === run.normalize("NFKC") ? run : escapeAll(run)));
  return `\`${escaped}\``;
}

function escapeAll(text: string): string {
  return [...text].map((character) => `\\u{${character.codePointAt(0)!.toString(16)}}`).join("");
}
