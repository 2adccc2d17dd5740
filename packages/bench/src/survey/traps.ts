import { survey } from "../../../survey/src/index.js";
import { havok } from "../havok.js";
import { figure, printTable } from "../report.js";
import { armCourse } from "./armCourse.js";
import { KINDS } from "./course.js";
import { shareWalked } from "./coverage.js";
import { holeCourse } from "./holeCourse.js";
import { type Score, score } from "./score.js";
import { town } from "./town.js";

const LEAST_FOUND = 0.95;
const MOST_FALSE = 0.05;
const LEAST_COVERED = 0.95;

const percent = (part: number, whole: number): string => (whole > 0 ? ((100 * part) / whole).toFixed(1) : "");
const countPlaces = (traps: Score["traps"]): number => traps.reduce((sum, { places }) => sum + places.length, 0);

function row(name: string, traps: Score["traps"]): string[] {
  const found = traps.filter(({ places }) => places.length > 0).length;
  const blamed = traps.filter(({ isBlamed }) => isBlamed).length;
  const each = found > 0 ? figure(countPlaces(traps) / found) : "";
  return [name, String(traps.length), percent(found, traps.length), percent(blamed, found), each];
}

/** Surveys 50 traps of each kind, and fails if too few are found or too many places are false. */
export function findTraps(): void {
  const courses = [
    ...Array.from({ length: 10 }, (_, at) => armCourse(1 + at, 5)),
    ...Array.from({ length: 5 }, (_, at) => holeCourse(11 + at, 5)),
  ];
  const scores = courses.map((course) =>
    score(course, survey(havok, course.level, [course.asset], { recordings: 0 }).findings[0].places),
  );
  const traps = scores.flatMap((each) => each.traps);
  const missed = scores.flatMap((each) => each.missed);
  const falsePlaces = scores.flatMap((each) => each.falsePlaces);
  const places = countPlaces(traps) + falsePlaces.length;

  printTable("Planted traps", [
    ["", "Traps", "Found %", "Right mesh %", "Places a trap"],
    ...KINDS.map((kind) =>
      row(
        `A ${kind}`,
        traps.filter(({ trap }) => trap.kind === kind),
      ),
    ),
    row("All", traps),
  ]);
  printTable("False places", [
    ["", "Places", "False", "False %"],
    ["All levels", String(places), String(falsePlaces.length), percent(falsePlaces.length, places)],
  ]);
  for (const line of missed) console.log(`Missed: ${line}`);
  for (const line of falsePlaces) console.log(`False: ${line}`);

  if (traps.length - missed.length < LEAST_FOUND * traps.length || falsePlaces.length > MOST_FALSE * places) {
    console.error(
      `The survey must find ${100 * LEAST_FOUND}% of the traps, with at most ${100 * MOST_FALSE}% of its places false.`,
    );
    process.exitCode = 1;
  }
}

/** Fails if the players pass too little of a level. */
export function measureCoverage(): void {
  const share = shareWalked(havok, town(100, 100));
  printTable("Coverage", [
    ["", "Passed within 1 m %"],
    ["100 by 100 m", percent(share, 1)],
  ]);
  if (share < LEAST_COVERED) {
    console.error(`The survey must pass ${100 * LEAST_COVERED}% of the ground.`);
    process.exitCode = 1;
  }
}
