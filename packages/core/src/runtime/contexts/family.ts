/** A context, as its parent and its children see it. @sealed */
interface Member<T> {
  readonly parent: T | undefined;
  readonly children: T[];
  readonly priority: number;
  readonly raisedAt: number;
  readonly hasPicked: boolean;
  readonly pickPriority: number;
  pick(rigTime: number): void;
}

/** The stack, lowest first: by priority and then by recency, with each context's children just below it. */
export function inOrder<T extends Member<T>>(siblings: T[]): T[] {
  siblings.sort((a, b) => a.priority - b.priority || a.raisedAt - b.raisedAt);
  return siblings.flatMap((context) => [...inOrder(context.children), context]);
}

/** Whether a context is another, or one of its descendants. */
export function isWithin<T extends Member<T>>(context: T | undefined, ancestor: T | undefined): boolean {
  while (context && context !== ancestor) context = context.parent;
  return !!context;
}

/** Runs the directors of a context and of its descendants, and gives the one that directs. */
export function findDirecting<T extends Member<T>>(context: T, rigTime: number): T {
  const { children } = context;
  context.pick(rigTime);
  let directing = context;
  for (let index = 0; index < children.length; index++) {
    const child = children[index];
    const candidate = findDirecting(child, rigTime);
    if (candidate.hasPicked && child.priority >= context.pickPriority) directing = candidate;
  }
  return directing;
}
