import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

/** CodeMirror's own JSON grammar takes neither comments nor trailing commas. */
const jsonWithComments = StreamLanguage.define({
  name: "jsonc",
  startState: () => ({ isInComment: false, depth: 0, key: "" }),
  token(stream, state) {
    if (state.isInComment || stream.match("/*")) {
      state.isInComment = !stream.match(/^.*?\*\//);
      if (state.isInComment) stream.skipToEnd();
      return "comment";
    }
    if (stream.eatSpace()) return null;
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.match(/^"(?:[^"\\]|\\.)*"?/)) {
      if (!stream.match(/^\s*:/, false)) return state.key === '"type"' ? "typeName" : "string";
      state.key = stream.current();
      return "propertyName";
    }
    if (stream.match(/^-?\d[\d.]*(?:e[+-]?\d+)?/i)) return "number";
    if (stream.match(/^(?:true|false|null)\b/)) return "atom";
    if (stream.match(/^\w+/)) return null;
    if (stream.eat(/[{[]/)) state.depth++;
    else if (stream.eat(/[}\]]/)) state.depth--;
    else stream.next();
    return "punctuation";
  },
  indent: ({ depth }, textAfter, { unit }) => Math.max(0, depth - Number(/^[}\]]/.test(textAfter))) * unit,
  languageData: {
    commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
    closeBrackets: { brackets: ["{", "[", '"'] },
    indentOnInput: /^\s*[}\]]$/,
  },
});

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--link)" },
  { tag: tags.typeName, color: "var(--accent)" },
  { tag: tags.string, color: "#a5d6b0" },
  { tag: [tags.number, tags.atom], color: "#f0a98a" },
  { tag: tags.punctuation, color: "var(--muted)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

export const assetLanguage: Extension = [jsonWithComments, syntaxHighlighting(colours)];
