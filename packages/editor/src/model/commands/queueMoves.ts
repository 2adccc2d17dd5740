/** An entry of a queue, by the name of the state that it becomes. */
export interface QueueEntry {
  readonly name: string;
  readonly priority: number;
  readonly when: boolean | string;
}

type Move = Pick<QueueEntry, "name" | "when">;

const grouped = (condition: string): string => (/^!?[\w.]+$/.test(condition) ? condition : `(${condition})`);
const not = (condition: string): string =>
  /^![\w.]+$/.test(condition) ? condition.slice(1) : `!${grouped(condition)}`;

/** The entries that can win, strongest first. Only the last may always hold. */
export function contenders(entries: readonly QueueEntry[]): QueueEntry[] {
  const ranked = [...entries].sort(
    (a, b) => b.priority - a.priority || Number(a.when === true) - Number(b.when === true),
  );
  const always = ranked.findIndex(({ when }) => when === true);
  return always < 0 ? ranked : ranked.slice(0, always + 1);
}

/**
 * The moves that make a state yield as its entry did: to a stronger one that holds, and to a weaker once its own
 * condition ends. Moves out of any state would be fewer, but would beat those that are connected later.
 */
export function movesFrom(entry: QueueEntry, ranked: readonly QueueEntry[]): Move[] {
  const rank = ranked.indexOf(entry);
  const own = entry.when;
  return ranked.flatMap(({ name, when }, index) => {
    if (index === rank) return [];
    if (rank < 0 || index < rank || typeof own !== "string" || when === false) return { name, when };
    return { name, when: when === true ? not(own) : `${not(own)} && ${grouped(when)}` };
  });
}
