import { arcRotateCamera, cameraControls, type Enter, floor, followCamera, ours, standardNodes } from "./contenders.js";
import { type Frame, measureGarbage, timeFrames, type Timing } from "./measure.js";
import { figure, printTable, timeCell } from "./report.js";
import { boxStage, type Setting, type Stage } from "./stage.js";

const rigOf = (nodes: readonly object[]): object => ({ rigs: { follow: { nodes } } });

const CONTENDERS: readonly [string, Enter][] = [
  ["Ours", ours(rigOf(standardNodes))],
  ["The floor", floor],
  ["ArcRotateCamera", arcRotateCamera],
  ["camera-controls", cameraControls],
  ["Ours, no Occlusion", ours(rigOf(standardNodes.slice(0, -1)))],
  ["FollowCamera", followCamera],
];
const [OURS, FLOOR, ARC_ROTATE, CONTROLS, OURS_BARE, FOLLOW] = CONTENDERS.keys();
const COUNTS = [10, 1000, 10_000];
const SETTINGS: readonly Setting[] = ["open", "walls"];

/** Each contender has a clock of its own, so that the hero does not leap when it is their turn. */
export function frameOf(stage: Stage, enter: Enter): Frame {
  stage.moveTo(0);
  const contender = enter(stage);
  const clock = { time: 0 };
  return () => {
    stage.moveTo((clock.time += 1 / 60));
    contender.frame(1 / 60);
  };
}

/** The largest distance between a camera's places at 30 and at 144 fps, compared six times a second for 10 s. */
function pathDifference(stage: Stage, enter: Enter): number {
  const [slow, fast] = [30, 144].map((rate) => {
    stage.moveTo(0);
    const { frame, position } = enter(stage);
    frame(0);
    return Array.from({ length: 60 }, (_, sixth) => {
      for (let step = 1; step <= rate / 6; step++) {
        stage.moveTo(sixth / 6 + step / rate);
        frame(1 / rate);
      }
      return [position.x, position.y, position.z];
    });
  });
  return Math.max(...slow.map((place, at) => Math.hypot(...place.map((part, axis) => part - fast[at][axis]))));
}

export async function comparePeers(): Promise<void> {
  const times: Timing[][][] = [];
  const garbage: { all: number; own: number }[][] = [];
  const paths: number[][] = [];
  for (const setting of SETTINGS) {
    const stages = COUNTS.map((count) => boxStage(count, setting));
    const frames = stages.map((stage) => CONTENDERS.map(([, enter]) => frameOf(stage, enter)));
    const flat = timeFrames(frames.flat());
    times.push(COUNTS.map((_, at) => flat.slice(at * CONTENDERS.length, (at + 1) * CONTENDERS.length)));
    for (const row of frames) {
      garbage.push([]);
      for (const frame of row) garbage[garbage.length - 1].push(await measureGarbage(frame));
    }
    paths.push(CONTENDERS.map(([, enter]) => pathDifference(stages[0], enter)));
    for (const stage of stages) stage.dispose();
  }

  const cases = SETTINGS.flatMap((setting) => COUNTS.map((count) => `${count.toLocaleString("en")} ${setting}`));
  const rows = (cell: (contender: number) => string[]): string[][] =>
    CONTENDERS.map(([name], at) => [name, ...cell(at)]);
  const own = (at: number): string[] => garbage.map((row) => row[at].own.toFixed(0));
  printTable("Time a frame, in µs", [
    ["Boxes", ...cases],
    ...rows((at) => times.flat().map((row) => timeCell(row[at]))),
  ]);
  printTable("Garbage a frame, in bytes", [
    ["Boxes", ...cases],
    ...rows((at) => garbage.map((row) => row[at].all.toFixed(0))),
    ["Ours, apart from Havok and Babylon", ...own(OURS)],
    ["The same, no Occlusion", ...own(OURS_BARE)],
  ]);
  printTable("Path at 30 against 144 fps, in mm", [
    ["", ...SETTINGS],
    ...rows((at) => paths.map((row) => figure(1000 * row[at]))),
  ]);

  const ratio = (name: string, of: (byCount: number[][]) => number): string[] => [
    name,
    ...times.map((byCount) => of(byCount.map((row) => row.map(({ typical }) => typical))).toFixed(2)),
  ];
  printTable("Ratios of time", [
    ["", ...SETTINGS],
    ratio(
      "The fastest peer with collisions over ours, 1,000 boxes",
      ([, row]) => Math.min(row[ARC_ROTATE], row[CONTROLS]) / row[OURS],
    ),
    ratio("Ours over the floor, 1,000 boxes", ([, row]) => row[OURS] / row[FLOOR]),
    ratio("Ours with 10,000 boxes over 1,000", ([, some, many]) => many[OURS] / some[OURS]),
    ratio("Ours with no Occlusion over FollowCamera", ([, row]) => row[OURS_BARE] / row[FOLLOW]),
  ]);
}
