const FOLLOW = `"follow": {
      "nodes": [
        { "type": "Offset", "offset": [0, 1.5, 0] },
        { "type": "Lag", "time": 0.1 },
        { "type": "BoomArm", "length": 4 },
        { "type": "Occlusion" }
      ]
    }`;

const armRig = (name: string, arm: string): string => `"${name}": {
      "nodes": [
        { "type": "Offset", "offset": [0, 1.5, 0] },
        { "type": "BoomArm", ${arm} },
        { "type": "Occlusion" }
      ]
    }`;
const AIM = armRig("aim", '"length": 1.6, "shoulder": ["min(0.5, view.aspectRatio / 2)", 0]');
const HIGH = armRig("high", '"length": 9, "pitch": 55, "input": false');

const starter = (type: string, fields: string, rigs: string[]): [string, string] => [
  type,
  `{
  "version": 1,
  "parameters": ${rigs.includes(AIM) ? '{ "aiming": false }' : "{}"},
  "director": {
    "type": "${type}",
    ${fields}
  },
  "rigs": {
    ${rigs.join(",\n    ")}
  }
}
`,
];

/** A small asset to start from, for each type of director. */
export const STARTERS: ReadonlyMap<string, string> = new Map([
  starter("Single", '"rig": "follow"', [FOLLOW]),
  starter("PriorityQueue", '"entries": [{ "rig": "follow" }, { "rig": "aim", "priority": 10, "when": "aiming" }]', [
    FOLLOW,
    AIM,
  ]),
  starter(
    "StateMachine",
    `"initial": "exploring",
    "states": {
      "exploring": { "rig": "follow", "next": [{ "to": "aiming", "when": "aiming" }] },
      "aiming": { "rig": "aim", "next": [{ "to": "exploring", "when": "!aiming" }] }
    }`,
    [FOLLOW, AIM],
  ),
  starter(
    "Sequence",
    `"shots": [{ "rig": "high", "duration": 3 }, { "rig": "follow", "duration": 3 }],
    "loop": true`,
    [FOLLOW, HIGH],
  ),
  starter("BestShot", '"entries": [{ "rig": "high", "priority": 1 }, { "rig": "follow" }]', [FOLLOW, HIGH]),
]);
