export interface Draft {
  text: string;
  /** What runs, while `text` has faults. */
  goodText?: string;
  /** In milliseconds since 1970. The first release's drafts have none. */
  savedAt?: number;
}

/** The format's version is in the key, so that no release overwrites a draft that it cannot read. */
const PREFIX = "gameplay-cameras/draft/1/";

/** A scene's drafts in the browser's storage. Each has a key of its own, so tabs never write over each other's. */
export class DraftStore {
  private readonly firstKey: string;

  constructor(levelName: string) {
    this.firstKey = PREFIX + levelName;
  }

  /** By key, newest first. */
  readAll(): Map<string, Draft> {
    const keys = unlessBlocked(() => Object.keys(localStorage)) ?? [];
    const drafts = keys.flatMap((key): [string, Draft][] => {
      const draft = `${key}/`.startsWith(`${this.firstKey}/`) && this.read(key);
      return draft ? [[key, draft]] : [];
    });
    return new Map(drafts.sort(([, a], [, b]) => (b.savedAt ?? 0) - (a.savedAt ?? 0)));
  }

  read(key: string): Draft | undefined {
    return unlessBlocked(() => {
      const { text, goodText, savedAt } = JSON.parse(localStorage.getItem(key) ?? "{}") as Record<string, unknown>;
      if (typeof text !== "string") return undefined;
      return {
        text,
        goodText: typeof goodText === "string" ? goodText : undefined,
        savedAt: typeof savedAt === "number" ? savedAt : undefined,
      };
    });
  }

  /** With no key it adds a draft. Gives the key, and throws if the storage is blocked or full. */
  write(draft: Draft, key: string = this.freeKey()): string {
    localStorage.setItem(key, JSON.stringify({ ...draft, savedAt: Date.now() }));
    return key;
  }

  remove(key: string): void {
    localStorage.removeItem(key);
  }

  /** The key that this tab showed last: "" for the scene's own asset, and undefined in a new tab. */
  get lastShown(): string | undefined {
    return unlessBlocked(() => sessionStorage.getItem(this.firstKey)) ?? undefined;
  }

  set lastShown(key: string) {
    unlessBlocked(() => sessionStorage.setItem(this.firstKey, key));
  }

  private freeKey(): string {
    const { firstKey } = this;
    return localStorage.getItem(firstKey) === null ? firstKey : `${firstKey}/${Math.random().toString(36).slice(2)}`;
  }
}

/** Storage may be blocked, or hold something else. Writing a draft says so, once there is something to lose. */
function unlessBlocked<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
