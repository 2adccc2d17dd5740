const MAX_QUOTED = 80;
const MAX_LISTED = 8;

/** Type names and enum words match in any case, with or without `-` and `_`. */
export function normalizeWord(word: string): string {
  return word.trim().toLowerCase().replace(/[-_]/g, "");
}

/** A user's text, fit to stand in a message. */
export function quote(text: unknown): string {
  const whole = String(text);
  return JSON.stringify(whole.length > MAX_QUOTED ? `${whole.slice(0, MAX_QUOTED)}…` : whole);
}

/** Edits between two words, where swapping two neighbours is one edit. */
function editDistance(a: string, b: string): number {
  let older: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? older[j - 2] + 1 : Infinity;
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1), swapped);
    }
    older = above;
    above = row;
  }
  return above[b.length];
}

/** Says that a name is unknown, with the nearest known one or, if none is near, some that there are. */
export function describeUnknown(kind: string, name: unknown, known: Iterable<string>): string {
  const names = [...known];
  const word = normalizeWord(String(name).slice(0, MAX_QUOTED));
  let nearest: string | undefined;
  let least = Math.max(2, word.length / 2) + 0.5;
  for (const candidate of names) {
    const other = normalizeWord(candidate.slice(0, MAX_QUOTED));
    const isPart = Math.min(word.length, other.length) > 2 && (other.includes(word) || word.includes(other));
    if (!isPart && Math.abs(other.length - word.length) >= least) continue;
    const distance = Math.min(editDistance(word, other), isPart ? 2.25 : Infinity);
    if (distance < least) [nearest, least] = [candidate, distance];
  }
  const unknown = `Unknown ${kind} ${quote(name)}.`;
  if (nearest !== undefined) return `${unknown} Did you mean ${quote(nearest)}?`;
  if (names.length === 0) return `${unknown} There are none.`;
  const listed = names.slice(0, MAX_LISTED).map(quote).join(", ");
  return `${unknown} Known: ${listed}${names.length > MAX_LISTED ? ", …" : "."}`;
}
