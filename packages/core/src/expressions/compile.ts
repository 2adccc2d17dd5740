import { MAX_DEPTH } from "../json/issues.js";
import { quote } from "../support/names.js";
import { constant, constantValue, type Expression, type Names, type Read, Uses, type ValueType } from "./expression.js";
import { functions, operators, quantities } from "./library.js";

/** Reading an expression takes a stack frame for each part in a chain. */
const MAX_TOKENS = 2000;

const NUMBER = /^\.?\d/;
export const NAME: RegExp = /^[a-z_$\u0080-\uffff]/i;
export const TOKEN: RegExp =
  /\s*((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|'[^']*'|"[^"]*"|[=!]==?|[<>]=|&&|\|\||(?:[\w$.]|[^\s -~])+|\S)/iy;

/** @sealed */
export interface ExpressionFaults {
  add(message: string): void;
  addUnknown(kind: string, name: string, known: Iterable<string>): void;
  /** Whether anything sets the variable is known only once the whole asset is read. */
  noteVariable(name: string): void;
}

class Stop extends Error {}

/** Parses and type-checks an expression into closures. If it has faults, reports them and gives nothing. */
export function compileExpression(text: string, names: Names, faults: ExpressionFaults): Expression | undefined {
  let token = "";
  let end = 0;
  let tokenCount = 0;
  let hasUnknownName = false;

  const fail = (message: string): never => {
    faults.add(`${message} (in ${quote(text)})`);
    throw new Stop();
  };
  const advance = (): string => {
    const taken = token;
    TOKEN.lastIndex = end;
    const match = TOKEN.exec(text);
    token = match?.[1] ?? "";
    end += match?.[0].length ?? 0;
    if (++tokenCount > MAX_TOKENS) fail(`The expression is longer than the limit of ${MAX_TOKENS} parts`);
    return taken;
  };
  const unexpected = (wanted: string): never => {
    if (!token) return fail(`Expected ${wanted}, but the expression ends`);
    const hint = /^[=&|]$/.test(token) ? `. Did you mean "${token}${token}"?` : "";
    const comma = /^\s*-?\d+,\d+\s*$/.test(text) ? ". Write decimals with a point" : "";
    return fail(`Expected ${wanted}, but found ${quote(token)} at character ${end - token.length + 1}${hint}${comma}`);
  };
  const skip = (symbol: string): boolean => token === symbol && advance() !== "";
  const expect = (symbol: string): boolean => skip(symbol) || unexpected(`"${symbol}"`);
  const unknown = (kind: string, name: string, known: Iterable<string>): Expression => {
    faults.addUnknown(kind, name, known);
    hasUnknownName = true;
    return constant("number", 0);
  };
  const typed = (operand: Expression, type: ValueType, user: string): Read<never> => {
    // The type of an unknown name is a guess, and would only give false faults.
    if (operand.type !== type && !hasUnknownName) fail(`"${user}" needs a ${type}, not a ${operand.type}`);
    return operand.read as Read<never>;
  };
  const combine = (type: ValueType, read: Read<unknown>, operands: Expression[], ownUses = 0): Expression => {
    const result = { type, read, uses: operands.reduce((uses, operand) => uses | operand.uses, ownUses) };
    return result.uses ? result : constant(type, constantValue(result));
  };

  const parseCall = (name: string, depth: number): Expression => {
    const args: Expression[] = [];
    if (token !== ")") {
      do args.push(parse(depth + 1));
      while (skip(","));
    }
    expect(")");
    const callee = functions.get(name);
    if (!callee) return unknown("function", name, functions.keys());
    const { count } = callee;
    if (count === "many" ? args.length < 2 : args.length !== count) {
      fail(`"${name}" takes ${count === "many" ? "2 or more" : count} argument(s), not ${args.length}`);
    }
    const read = callee.build(...args.map((arg, at) => typed(arg, at ? "number" : callee.takes, name)));
    return combine(callee.gives, read, args, callee.isLive ? Uses.other : 0);
  };

  const parseName = (name: string): Expression => {
    if (name === "true" || name === "false") return constant("boolean", name === "true");
    if (name.startsWith("var.")) {
      const variable = name.slice(4);
      faults.noteVariable(variable);
      return { type: "number", read: (scope) => scope.variable(variable), uses: Uses.other };
    }
    if (name.includes(".")) return quantities.get(name) ?? unknown("name", name, quantities.keys());
    const parameter = names.get(name) ?? unknown("parameter", name, [...names.keys(), ...quantities.keys()]);
    if (parameter.type === "vector" || parameter.type === "curve") {
      fail(`${quote(name)} is a ${parameter.type}, which cannot stand here`);
    }
    tokenCount += parameter.size ?? 0;
    return parameter;
  };

  const parseOperand = (depth: number): Expression => {
    if (depth > MAX_DEPTH) fail(`The expression is nested deeper than the limit of ${MAX_DEPTH} levels`);
    if (token === "-" || token === "+" || token === "!") {
      const sign = advance();
      const operand = parseOperand(depth + 1);
      const type = sign === "!" ? "boolean" : "number";
      const read: Read<number> = typed(operand, type, sign);
      return combine(type, sign === "!" ? (f) => !read(f) : sign === "-" ? (f) => -read(f) : read, [operand]);
    }
    if (skip("(")) {
      const inner = parse(depth + 1);
      expect(")");
      return inner;
    }
    if (NUMBER.test(token)) return constant("number", Number(advance()));
    if (/^['"]/.test(token)) {
      return token.length > 1 ? constant("string", advance().slice(1, -1)) : fail("A quote is not closed");
    }
    if (!NAME.test(token)) unexpected("a value");
    const name = advance();
    return skip("(") ? parseCall(name, depth) : parseName(name);
  };

  const parseBinary = (above: number, depth: number): Expression => {
    let left = parseOperand(depth);
    for (;;) {
      // "===" and "!==" are "==" and "!=".
      const operator = operators.get(token.slice(0, 2));
      if (!operator || operator.precedence <= above) return left;
      const symbol = advance();
      const right = parseBinary(operator.precedence, depth);
      const type = operator.takes ?? left.type;
      const read = operator.build(typed(left, type, symbol), typed(right, type, symbol));
      left = combine(operator.gives, read, [left, right]);
    }
  };

  const parse = (depth: number): Expression => {
    const first = parseBinary(0, depth);
    if (!skip("?")) return first;
    const holds: Read<boolean> = typed(first, "boolean", "?");
    const yes = parse(depth + 1);
    expect(":");
    const no = parse(depth + 1);
    const readYes = yes.read;
    const readNo = typed(no, yes.type, ":");
    return combine(yes.type, (scope) => (holds(scope) ? readYes(scope) : readNo(scope)), [first, yes, no]);
  };

  try {
    advance();
    const expression = parse(1);
    if (token) unexpected("an operator");
    advance();
    return hasUnknownName ? undefined : { ...expression, size: tokenCount };
  } catch (error) {
    if (error instanceof Stop) return undefined;
    throw error;
  }
}
