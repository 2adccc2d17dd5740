import type { AssetDefinition } from "../asset/definition.js";
import { parameterExpression } from "../asset/parameters.js";
import { compileExpression, NAME, TOKEN } from "../expressions/compile.js";
import type { Expression, ExpressionScope } from "../expressions/expression.js";
import { functions } from "../expressions/library.js";

const ignore = (): void => undefined;
/** The asset has compiled, so its conditions have no faults. */
const NO_FAULTS = { add: ignore, addUnknown: ignore, noteVariable: ignore };

/** The names in an expression, and its questions such as `inside('hall')`, each once. */
function termsOf(text: string): string[] {
  const tokens = [...text.matchAll(new RegExp(TOKEN.source, "giy"))].map((match) => match[1]);
  const terms = tokens.flatMap((token, at) => {
    if (!NAME.test(token) || token === "true" || token === "false") return [];
    if (tokens[at + 1] !== "(") return token;
    const call = tokens.slice(at, tokens.indexOf(")", at) + 1);
    return functions.get(token)?.isLive && call.lastIndexOf("(") === 1
      ? call.map((part) => (part === "," ? ", " : part)).join("")
      : [];
  });
  return [...new Set(terms)];
}

const show = (value: unknown): string =>
  typeof value === "number" ? String(Number(value.toFixed(2))) : JSON.stringify(value);

/** A `when` as it is written, which can say what its parts are now. */
export class Condition {
  private readonly whole: Expression | undefined;
  private readonly terms: [string, Expression | undefined][];

  constructor(
    private readonly text: string,
    asset: AssetDefinition,
  ) {
    const names = new Map([...asset.parameters].map(([name, info], at) => [name, parameterExpression(info, at)]));
    this.whole = compileExpression(text, names, NO_FAULTS);
    this.terms = termsOf(text).map((term) => [term, compileExpression(term, names, NO_FAULTS)]);
  }

  holds(scope: ExpressionScope): boolean {
    return this.whole?.read(scope) === true;
  }

  /** Such as "`aiming` is true", or "`target.speed > 5`: target.speed is 7.2". */
  describe(scope: ExpressionScope): string {
    const { text, terms } = this;
    if (terms.length === 0 || terms[0][0] === text) return `\`${text}\` is ${this.holds(scope)}`;
    return `\`${text}\`: ${terms.map(([term, part]) => `${term} is ${show(part?.read(scope))}`).join(", ")}`;
  }
}
