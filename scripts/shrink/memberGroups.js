import ts from "typescript";
import { partsOf } from "./syntax.js";

/**
 * Declarations of a member that must have one name. `isKept` if that must be the name in the source, and `isOptional`
 * if it may be asked of an object that lacks it.
 * @typedef {{ name: string, isKept: boolean, isOptional: boolean, merged?: Group }} Group
 */

/** Sorts members into groups. A group keeps its name unless all its declarations are internal. */
export class MemberGroups {
  /** @type {Map<ts.Node, Group>} */
  #groups = new Map();

  /**
   * @param {ts.TypeChecker} checker
   * @param {(declaration: ts.Declaration) => boolean} isInternal
   */
  constructor(checker, isInternal) {
    this.checker = checker;
    this.isInternal = isInternal;
  }

  /**
   * The one group of some members, which are joined if they were not.
   * @param {ts.Symbol[]} members
   * @returns {Group}
   */
  join(...members) {
    /** @type {Group[]} */
    const groups = members.flatMap(({ name, flags, declarations }) => {
      const isOptional = (flags & ts.SymbolFlags.Optional) !== 0;
      if (!declarations?.length) return { name, isKept: true, isOptional };
      return declarations.map((declaration) => {
        let group = this.#groups.get(declaration) ?? { name, isKept: !this.isInternal(declaration), isOptional };
        while (group.merged) group = group.merged;
        this.#groups.set(declaration, group);
        group.isOptional ||= isOptional;
        return group;
      });
    });
    const [first, ...others] = new Set(groups);
    for (const other of others) {
      first.isKept ||= other.isKept || other.name !== first.name;
      first.isOptional ||= other.isOptional;
      other.merged = first;
    }
    return first;
  }

  /**
   * Joins the members that have one name in some types.
   * @param {ts.Type[]} types
   */
  joinAcross(...types) {
    const members = types.flatMap((type) => type.getProperties());
    for (const member of members.filter(this.#mayBeRenamed))
      this.join(...members.filter(({ name }) => name === member.name));
  }

  /**
   * Joins the members of any two types of which one could stand for the other. Whether it ever does is not asked, so
   * there is no use of a value to overlook.
   * @param {ts.Type[]} types
   */
  joinLookalikes(types) {
    /** @type {Map<string, ts.Type[]>} */
    const holders = new Map();
    for (const type of types) {
      for (const { name } of type.getProperties()) holders.set(name, holders.get(name)?.concat(type) ?? [type]);
    }
    for (const one of types) {
      const members = one.getProperties().filter(this.#mayBeRenamed);
      for (const other of new Set(members.flatMap(({ name }) => holders.get(name) ?? []))) {
        if (this.#standsFor(one, other) || this.#standsFor(other, one)) this.joinAcross(one, other);
      }
    }
  }

  /** @type {(one: ts.Type, other: ts.Type) => boolean} */
  #standsFor(one, other) {
    // What a generic type accepts depends on its arguments, so there the names must do.
    if (![one, other].some((type) => type.isClassOrInterface() && type.typeParameters?.length))
      return this.checker.isTypeAssignableTo(one, other);
    return other.getProperties().every(({ name, flags }) => flags & ts.SymbolFlags.Optional || one.getProperty(name));
  }

  /** @type {(member: ts.Symbol) => boolean} */
  #mayBeRenamed = ({ declarations }) => !!declarations?.some(this.isInternal);

  /** @param {ts.Symbol[]} members */
  keep(members) {
    for (const member of members) this.join(member).isKept = true;
  }

  /**
   * Keeps the names of an object that is saved or shown under its own keys, and of all that it holds.
   * @param {ts.Type} whole
   * @param {(type: ts.Type) => boolean} hasTable Whether a type is saved by a table of its own, wherever it is held.
   */
  keepAllIn(whole, hasTable) {
    const { checker } = this;
    const types = new Set(partsOf(checker, whole));
    for (const type of types) {
      if (!(type.flags & ts.TypeFlags.Object) || hasTable(type)) continue;
      // Babylon's types and the language's hold ours only as their arguments, as a list does.
      const members = type
        .getProperties()
        .filter(({ declarations }) => !declarations?.[0]?.getSourceFile().isDeclarationFile);
      this.keep(members);
      const reference = /** @type {ts.TypeReference} */ (type);
      const held = [
        ...members.map((member) => checker.getTypeOfSymbol(member)),
        ...checker.getIndexInfosOfType(type).map((index) => index.type),
        ...(reference.objectFlags & ts.ObjectFlags.Reference ? checker.getTypeArguments(reference) : []),
      ];
      for (const inner of held) for (const part of partsOf(checker, inner)) types.add(part);
    }
  }

  /** @type {(type: ts.Type, name: string) => ts.Symbol[]} */
  membersNamed = (type, name) => partsOf(this.checker, type).flatMap((part) => part.getProperty(name) ?? []);
}
