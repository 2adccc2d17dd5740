export const COLOURS = {
  ink: "#11161d",
  text: "#e6ebf1",
  muted: "#93a1b3",
  gold: "#f2c261",
  green: "#5fd3a5",
  blue: "#7db8f5",
  red: "#ff6b6b",
  teal: "#4fe0d2",
  violet: "#d09cff",
};

const { ink, text, muted, gold, green, red } = COLOURS;

export const STYLE = `
:host { all: initial !important; display: contents !important; }
* { box-sizing: border-box; }
.frame {
  position: absolute; overflow: hidden; pointer-events: none; user-select: none; -webkit-user-select: none;
  color: ${text}; font: 11px/15px system-ui, sans-serif; font-variant-numeric: tabular-nums; direction: ltr;
}
.surface { position: absolute; width: 100%; height: 100%; }
.free .surface { pointer-events: auto; cursor: grab; touch-action: none; }
.free .surface:active { cursor: grabbing; }
.dock { position: absolute; inset: 8px; display: flex; align-items: start; }
.panel {
  width: 290px; max-width: 100%; max-height: 100%; overflow: hidden auto; overscroll-behavior: contain;
  border-radius: 8px; background: ${ink}eb; pointer-events: auto;
  scrollbar-width: thin; scrollbar-color: #465569 transparent;
}
summary { display: flex; align-items: center; gap: 6px; padding: 2px 8px; cursor: pointer; white-space: nowrap; }
summary::-webkit-details-marker { display: none; }
summary::before { content: ""; border: 4px solid transparent; border-left-color: ${muted}; translate: 2px; }
[open] > summary::before { rotate: 90deg; translate: 0 2px; }
.panel > summary { position: sticky; top: 0; z-index: 1; padding-block: 5px; background: ${ink}; font-weight: 600; }
.status { flex: 1; color: ${muted}; font-weight: 400; }
button { padding: 1px 8px; border: 0; border-radius: 5px; background: #2c3747; color: inherit; font: inherit; cursor: pointer; }
button[aria-pressed="true"] { background: ${gold}; color: ${ink}; }
@media (pointer: coarse) { summary { min-height: 28px; } button { padding-block: 5px; } }
.section { border-top: 1px solid #ffffff14; }
.section > summary { color: ${muted}; font-size: 10px; font-weight: 600; letter-spacing: 0.06em; text-transform: uppercase; }
.body { padding: 0 8px 3px; }
.row {
  display: flex; gap: 4px; padding: 0 3px 0 calc(3px + var(--depth) * 9px); border-radius: 3px;
  background: linear-gradient(90deg, ${green}38 var(--weight), transparent 0);
}
.row > * { min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: pre; }
.row > :first-child { flex: 1 1 auto; }
.prose > :first-child { white-space: normal; overflow-wrap: anywhere; }
.layer > :first-child { flex: 0 0 42px; color: ${muted}; }
.layer > :nth-child(2) { flex: 1; }
.table > :not(:first-child) { flex: 0 0 29px; font-size: 10px; text-align: right; }
.table > :is(:nth-child(2), :nth-child(3), :nth-child(4)) { flex: 0 0 auto; min-width: 30px; }
.muted, .same { color: ${muted}; }
.same { opacity: 0.7; }
.strong { color: ${gold}; font-weight: 600; }
.failing { color: ${red}; }
.plots { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 6px; }
.plot { display: block; width: 100%; height: 32px; margin: 1px 0 2px; border-radius: 3px; background: #ffffff0d; }
`;
