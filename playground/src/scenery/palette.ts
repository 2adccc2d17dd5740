export const PALETTE = {
  sand: "#e6d8bf",
  chalk: "#f7f2e8",
  clay: "#e39b7b",
  teal: "#58b3ad",
  gold: "#f2c261",
  slate: "#8298bd",
  grass: "#93b98a",
  leaf: "#5fa564",
  bark: "#8a6247",
  coral: "#f2603f",
  navy: "#2f3d5c",
  cloud: "#ffffff",
  horizon: "#e4eef2",
  zenith: "#4f97e0",
} as const;

export type Colour = keyof typeof PALETTE;
