import { readFileSync } from "node:fs";

export const presetText = (name: string): string => readFileSync(`presets/${name}.json`, "utf8");

export function withoutAvoid(text: string): object {
  return JSON.parse(text, (key, value) =>
    key === "nodes" ? value.filter(({ type }: { type: string }) => type !== "Avoid") : value,
  );
}
