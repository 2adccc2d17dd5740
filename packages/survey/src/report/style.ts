export const STYLE = `
* { box-sizing: border-box; }
body { max-width: 1700px; margin: 0 auto; padding: 20px 24px; background: #f6f7f9; color: #1b2430;
  font: 14px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
h1, h2, h3, p { margin: 0; }
h1 { font-size: 24px; line-height: 1.25; }
h2 { font-size: 17px; }
h3 { font-size: 15px; }
h1 small { display: block; font-size: 12px; font-weight: 600; letter-spacing: 0.08em; text-transform: uppercase; }
small, .facts, footer, header label { color: #566173; font-size: 12px; font-weight: 400; }
code { padding: 1px 6px; border-radius: 4px; background: #eceff3; font: 13px ui-monospace, monospace; }
button, input[type="url"] { padding: 4px 10px; border: 1px solid #c3cad4; border-radius: 6px; background: #fff;
  color: inherit; font: inherit; font-size: 13px; }
button { cursor: pointer; }
button:hover { border-color: #1b2430; }
button[aria-pressed="true"], .selected [data-open] { border-color: #1b2430; background: #1b2430; color: #fff; }
button small { margin-left: 8px; color: inherit; }
header { display: flex; flex-wrap: wrap; gap: 4px 24px; align-items: end; justify-content: space-between; }
header p { flex-basis: 100%; }
footer { margin-top: 20px; }
.totals, .notes, li[id], .clear { border: 1px solid #dde1e7; border-radius: 10px; background: #fff; }
.totals { margin: 12px 0; padding: 8px 4px; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; overflow-wrap: normal; }
th, td { padding: 2px 14px; text-align: right; white-space: nowrap; font-weight: 600; }
th:first-child { text-align: left; white-space: normal; }
th small { display: block; }
td { font-size: 20px; font-variant-numeric: tabular-nums; }
.notes { margin: 12px 0; padding: 8px 16px 8px 32px; max-height: 180px; overflow-y: auto; background: #fffaeb; }
.legend { display: flex; flex-wrap: wrap; gap: 4px 18px; align-items: center; font-size: 13px; }
.legend label { cursor: pointer; }
.legend input { margin: 0; accent-color: #566173; vertical-align: middle; }
.icon { width: 19px; height: 19px; vertical-align: middle; }
.shared { position: absolute; width: 0; height: 0; }
svg text { font: 700 12px system-ui, sans-serif; text-anchor: middle; dominant-baseline: central; }

main { display: grid; grid-auto-flow: column; grid-auto-columns: minmax(0, 1fr); gap: 20px; }
.maps { position: sticky; z-index: 1; top: 0; display: flex; flex-direction: column; gap: 6px; height: 56vh;
  min-height: 300px; padding: 10px 0; background: #f6f7f9; }
.maps h2 { overflow: hidden; flex: none; text-overflow: ellipsis; white-space: nowrap; }
nav { display: flex; flex: none; gap: 6px; overflow-x: auto; white-space: nowrap; }
.frame { position: relative; flex: 1; overflow: hidden; border-radius: 10px; background: #a9b3c0; user-select: none; }
.map { position: absolute; display: none; width: 100%; height: 100%; cursor: grab; touch-action: none; }
.map.shown { display: block; }
.cells { shape-rendering: crispEdges; }
.walls { fill: none; stroke: #1b2430; stroke-width: 1.5px; stroke-linecap: round; vector-effect: non-scaling-stroke; }
.pin > g, .start > use { transform: scale(calc(0.8 * var(--pixel))); }
.pin path { stroke: #fff; stroke-width: 3px; stroke-linejoin: round; paint-order: stroke; }
.void { fill: #a9b3c0; }
.ring { fill: #1b2430; stroke: #fff; }
.pin.dot:not(.selected, :hover) > g { transform: scale(calc(0.3 * var(--pixel))); }
.pin.dot:not(.selected, :hover) text { display: none; }
.pin.selected > g { transform: scale(calc(1.3 * var(--pixel))); }
.pin.selected path { stroke: #1b2430; stroke-width: 5px; }
.scale, .axes, .zoom { position: absolute; font-size: 12px; font-weight: 600; }
.scale { bottom: 10px; left: 12px; border: 2px solid; border-top: 0; background: #fffc; text-align: center; }
.axes { right: 12px; bottom: 10px; padding: 1px 6px; border-radius: 4px; background: #fffc; }
.zoom { top: 10px; right: 10px; }

ol { margin: 0; padding: 0; list-style: none; }
li[id] { display: grid; grid-template-columns: 36px minmax(0, 1fr) 104px; gap: 3px 10px; margin-bottom: 8px;
  padding: 10px 12px; scroll-margin: max(57vh, 310px) 0 10px; }
li[id].selected { border-color: #1b2430; box-shadow: 0 0 0 1px #1b2430; }
li p { grid-column: 2 / 4; }
.rank { grid-row: 1 / 3; }
.rank .icon { width: 36px; height: 36px; }
.severity { font-size: 12px; font-weight: 600; text-align: right; }
.severity i { display: block; min-width: 2px; height: 3px; margin-left: auto; background: #566173; }
.tag { display: inline-block; margin-right: 4px; padding: 0 8px; border: 1px solid #c3cad4; border-radius: 10px;
  color: #566173; font-size: 12px; font-weight: 500; }
.tag.only { border-color: #1b2430; color: #1b2430; font-weight: 700; }
.tag.new { border-color: #1b2430; background: #1b2430; color: #fff; font-weight: 700; }
#status:not(:empty) { display: block; margin-top: 6px; padding: 6px 10px; border-radius: 6px; background: #fffaeb; }
.clear { padding: 24px; text-align: center; }
li[id].off, svg .off { display: none; }

@media (min-width: 900px) {
  .findings:only-child { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); gap: 20px; align-items: start; }
  .findings:only-child .maps { height: max(100vh - 250px, 480px); max-height: 100vh; }
  .findings:only-child > :last-child { margin-top: 41px; }
  .findings:only-child li[id] { scroll-margin: 10px; }
}
@media (max-width: 700px) {
  body { padding: 12px; }
  main { grid-auto-flow: row; }
}
`;
