// The pictures. Each is drawn around the origin, within 10 units of it.

import { svg } from "../common/dom.js";

/** @typedef {{ d: string, fill: string, stroke?: string, "stroke-width"?: number }} Stroke */

const DARK = "#10162a";
const LIGHT = "#e8ecf6";
const STEEL = "#a9b8da";
const GOLD = "#f5c451";
const CYAN = "#6fd8f5";
const GREEN = "#9be58a";
const PINK = "#ff8fc8";
const YELLOW = "#ffe066";
const RED = "#ff7070";
const BLUE = "#6aaeff";
const ORANGE = "#ffa85c";

/** @type {(d: string, fill: string) => Stroke} */
const area = (d, fill) => ({ d, fill });
/** @type {(d: string, stroke: string, width?: number, fill?: string) => Stroke} */
const line = (d, stroke, width = 1.6, fill = "none") => ({
  d,
  fill,
  stroke,
  "stroke-width": width,
});
/** @type {(radius: number, x?: number, y?: number) => string} */
const disc = (radius, x = 0, y = 0) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;

const CARD = "M-6.5-9h13v18h-13z";
const TILE = "M-9-5l4-4h14v14l-4 4h-14z";
const TRIANGLE = "M0-8.5L9 8H-9z";
const SQUARE = "M-7.5-7.5h15v15h-15z";
const DIAMOND = "M0-9L9 0L0 9L-9 0z";
const HEXAGON = "M-4.5-8h9L9 0L4.5 8h-9L-9 0z";
const SPARK = "M0-10L3-3L10 0L3 3L0 10L-3 3L-10 0L-3-3z";

/** @type {(shape: string, colour: string, y?: number) => Stroke[]} */
const trace = (shape, colour, y = 0) => [
  line(shape, colour, 1.5, colour),
  area(`M-5 ${y - 2}q4 0 4 4.5q-4 0-4-4.5zM5 ${y - 2}q-4 0-4 4.5q4 0 4-4.5z`, DARK),
];
/** @type {(shape: string, colour: string, y?: number, fill?: string) => Stroke[]} */
const signal = (shape, colour, y = 0, fill = `${colour}30`) => [
  line(shape, colour, 1.6, fill),
  line(`M-3.6 ${y - 1}a5 5 0 0 1 7.2 0`, colour, 1.5),
  area(disc(1.7, 0, y + 2.2), colour),
];
/** The night side faces right, so that a planet on the map can be turned away from the Sun. */
const night = (/** @type {number} */ r) =>
  area(`M0 ${-r}a${r} ${r} 0 0 1 0 ${2 * r}a${r * 0.55} ${r} 0 0 0 0 ${-2 * r}z`, "#0b102066");
/** @type {(radius: number, colour: string, ...marks: Stroke[]) => Stroke[]} */
const planet = (radius, colour, ...marks) => [area(disc(radius), colour), ...marks, night(radius)];

const PICTURES = {
  // Resources
  credit: [area(disc(8.5), GOLD), line("M3-2.8a4 4 0 1 0 0 5.6M0-6v12", "#6b4700", 1.5)],
  energy: [line("M2.5-9L-6 1.5h5L-2.5 9L6-2h-5z", GREEN, 1.2, GREEN)],
  publicity: [
    line("M-8-2.5h4l9-5v14l-9-5h-4zM-4 2l1.5 6", "#ff9f80", 1.8, "#ff9f80"),
    line("M8-2.5v4", "#ff9f80"),
  ],
  data: [area(disc(7.5), CYAN), line("M-3.2 3v-2M0 3v-6.5M3.2 3v-4.5", "#083a4a", 1.9)],
  point: [line("M-8-8H8V1a8 8 0 0 1-16 0z", "#e0b65a", 1.3, "#4a3510"), area(disc(2.5), GOLD)],
  move: [line("M-8 0H7M1-6l6.5 6L1 6", LIGHT, 2.4)],
  exofossil: [
    area(disc(9), "#cbb3f0"),
    line("M0 0a1.5 1.5 0 0 1 3 0a3.2 3.2 0 0 1-6.4 0a4.8 4.8 0 0 1 9-2", "#3a2466", 1.5),
  ],
  card: [
    line(CARD, STEEL, 1.4, "#31427a"),
    area("M0-4.5L1.3-1.3L4.5 0L1.3 1.3L0 4.5L-1.3 1.3L-4.5 0L-1.3-1.3z", STEEL),
  ],
  anyCard: [line(CARD, LIGHT, 1.4, LIGHT), line("M-3.5 0.5l2.5 3l4.5-7", DARK, 1.8)],
  alienCard: [
    line(CARD, GREEN, 1.4, "#1d4430"),
    area("M-4.5-2q3.7 0 3.7 4.5q-3.7 0-3.7-4.5zM4.5-2q-3.7 0-3.7 4.5q3.7 0 3.7-4.5z", GREEN),
  ],
  progress: [line("M-8-6l6 6l-6 6M1-6l6 6l-6 6", ORANGE, 2.4)],
  danger: [line(TRIANGLE, RED, 1.4, RED), line("M0-2.5v4.5M0 5.2v.1", DARK, 2.2)],

  // Actions and effects
  probe: [
    area("M0-10c4 3 4.5 8 3.5 13l3.5 4h-14l3.5-4c-1-5-.5-10 3.5-13z", LIGHT),
    area(disc(1.7, 0, -2.5), DARK),
    area("M-2 7.5h4L0 10z", ORANGE),
  ],
  orbiter: [area(disc(4), STEEL), line(disc(8), LIGHT, 1.2), area(disc(2.7, 5.7, -5.7), LIGHT)],
  lander: [area("M-3.5-7h7l2.5 8h-12z", LIGHT), line("M-4 1l-3 6M4 1l3 6M-9.5 7.5h19", LIGHT)],
  scan: [
    area("M-6-6a8.5 8.5 0 0 0 12 12z", LIGHT),
    line("M0 0l3.5-3.5M-4 5l-2.5 4h6M3-8.5a6 6 0 0 1 5.5 5.5", LIGHT),
  ],
  tuck: [
    line("M-5 2v-11h10v11", STEEL, 1.4, "#31427a"),
    line("M-9 3v5.5h18V3", GOLD, 2),
    line("M0-5v10M-3 2l3 3l3-3", LIGHT),
  ],
  rotate: [line("M-6.5-3A7.2 7.2 0 1 1-6 4M-7.5-8v5.5h5.5", LIGHT, 1.9)],
  discard: [line(CARD, STEEL, 1.4), line("M-3-3l6 6M3-3l-6 6", RED, 2)],
  hand: [
    line("M-9-5l8-3l4.5 13l-8 3z", STEEL, 1.3, "#31427a"),
    line("M1-8l8 3L4.5 8l-8-3z", LIGHT, 1.3, "#31427a"),
  ],
  row: [line("M-9.5-5h5v10h-5zM-2.5-5h5v10h-5zM4.5-5h5v10h-5z", LIGHT, 1, "#31427a")],
  corner: [line(CARD, STEEL, 1.4), area("M-6.5-9h9l-9 9z", LIGHT)],
  mission: [line("M-6 9V-9", LIGHT, 1.8), area("M-6-9H8L4.5-4.5L8 0H-6z", GREEN)],
  endGame: [
    area("M0-9.5l2.8 6.2l6.7.7l-5 4.5l1.4 6.6L0 5.1l-5.9 3.4l1.4-6.6l-5-4.5l6.7-.7z", GOLD),
  ],
  gold: [line(HEXAGON, GOLD, 1.5, "#6b5215"), area(disc(3), GOLD)],
  win: [area("M-6-8H6v5a6 6 0 0 1-4.5 5.8V6H5v2.5H-5V6h3.5V2.8A6 6 0 0 1-6-3z", GOLD)],
  lasting: [line("M-5.5-8.5h11L-5.5 8.5h11z", STEEL, 1.5)],
  repeat: [line("M0 0c-3-6-9-5-9 0s6 6 9 0s9-5 9 0s-6 6-9 0z", LIGHT, 1.7)],
  covered: [line("M-6 0.5l4 4.5l8-10", GREEN, 2.8)],
  first: [line("M-5 9V-9", LIGHT, 1.6), area("M-5-9L8-4L-5 1z", GOLD)],
  close: [line("M-6-6l12 12M6-6l-12 12", LIGHT, 2)],
  probeTech: [
    area(TILE, ORANGE),
    area("M0-7c3 2.5 3 6 2.5 9.5L5 6H-5l2.5-3.5C-3-1-3-4.5 0-7z", DARK),
  ],
  telescopeTech: [
    area(TILE, "#f58aa8"),
    area("M-4.5-4.5a6.3 6.3 0 0 0 9 9z", DARK),
    line("M0 0l4-4", DARK),
  ],
  computerTech: [
    area(TILE, BLUE),
    line("M-3-3h6v6h-6zM-1.5-6v12M1.5-6v12M-6-1.5h12M-6 1.5h12", DARK, 1.2, DARK),
  ],
  anyTech: [area(TILE, LIGHT), line("M0-4.5v9M-4.5 0h9", DARK, 2.2)],

  // Each colour of traces and of sectors has a shape of its own.
  pinkTrace: trace(disc(8), PINK),
  yellowTrace: trace(TRIANGLE, YELLOW, 3),
  blueTrace: trace(SQUARE, BLUE),
  anyTrace: trace("M0-9L9-2.5L5.5 8h-11L-9-2.5z", LIGHT),
  yellowSignal: signal(TRIANGLE, YELLOW, 2.2),
  redSignal: signal(DIAMOND, RED),
  blueSignal: signal(SQUARE, BLUE),
  blackSignal: signal(HEXAGON, "#c5cad8", 0, "#000"),
  anySignal: [
    line("M-8.5-2.5a12 12 0 0 1 17 0M-4.8 1.5a6.8 6.8 0 0 1 9.6 0", LIGHT, 1.9),
    area(disc(2.2, 0, 6), LIGHT),
  ],

  // Species
  sample: [
    line("M-4-8.5h8M-2.5-8.5v6L-7.5 8h15L2.5-2.5v-6", GREEN, 1.5),
    area("M-4.5 2h9l3 6h-15z", GREEN),
  ],
  anomaly: [area(SPARK, "#d6c2ff"), area(disc(2), DARK)],
  message: [line("M-8.5-6h17v12h-17zM-8.5-6L0 1.5L8.5-6", "#7fe3d0", 1.5, "#123c3a")],
  unknown: [
    line(disc(8.5), STEEL, 1.2),
    line("M-3-2.5a3 3 0 1 1 4.5 2.6Q0 1 0 2.3M0 5.2v.1", STEEL, 1.8),
  ],

  // Bodies
  earth: planet(
    8,
    "#3f8fe8",
    area("M-5.5-4.5l4-2l2.5 2l-2 3l1.5 3l-2 4.5l-2-4.5l-3-2.5zM3-2l4-.5l-.5 5l-3 1.5z", "#6fd98a"),
  ),
  mercury: planet(5.5, "#b9ada3", area(disc(1.3, -2, -1.5) + disc(1, 0, 2.5), "#85786f")),
  venus: planet(7.5, "#f0d398", line("M-6-2.5q5-3 11-1M-6 2.5q6-2 12 0", "#d2a35e", 1.3)),
  mars: planet(
    6.5,
    "#e2683f",
    line("M-4 0q3-2.5 6 1", "#a33f22", 1.6),
    area("M-2.8-5.8a6.5 6.5 0 0 1 5.6 0q-2.8 2-5.6 0z", LIGHT),
  ),
  jupiter: planet(
    8.5,
    "#e6c49c",
    line("M-6.5-4h13M-7.5 0h15M-6 4.8h12", "#b97f52", 1.6),
    area(disc(1.7, -2.5, 2.4), "#c8502f"),
  ),
  saturn: [
    ...planet(6.5, "#ecd9a0"),
    line("M-5.8-.6C-13 4-9 6.5 1 2.5S13-6 4.5-4.3", "#c4ad78", 1.7),
  ],
  uranus: [...planet(7.5, "#a5e6e6"), line("M1.5-9.8q-5 9-3 19.6", "#e0ffff", 1)],
  neptune: planet(7.5, "#4a6ff0", line("M-5.5-2h5M-3 3h6", "#9fb7ff", 1.2)),
  oumuamua: [
    area("M-10 5l2-3.5l7-4l8-4l3 1l-1.5 4l-7 4L-7 6.5z", "#c99a85"),
    line("M-4 2l2-1M3-2l2-1", "#7d5647", 1.2),
  ],
  star: [area(SPARK, "#fff3c4")],
  moon: [area("M2-8a8.2 8.2 0 1 0 6 11A7 7 0 0 1 2-8z", "#d5d9e5")],
  comet: [
    area("M-5-3L10-5L5-1.5L10 0L5 1.5L10 5L-5 3z", "#8fd8ff70"),
    area(disc(3.2, -5), "#e6f8ff"),
  ],
  asteroids: [
    area(
      "M-9-3l3-4l4.5 1.5v4.5l-4.5 1.5zM2-8l4-1.5l2.5 3l-3 3l-3-1.5zM0 2.5l4-2.5l5 2.5l-1 5l-5.5 1zM-7 5l3-1l1 3.5l-3 1z",
      "#9a8f86",
    ),
  ],
};

/** @typedef {keyof typeof PICTURES} Picture */

/**
 * The paths of a picture. A name that has none, as from a newer server, draws a question mark.
 * @param {string} name
 */
export function paths(name) {
  const strokes = PICTURES[/** @type {Picture} */ (name)] ?? PICTURES.unknown;
  return strokes.map((stroke) => svg("path", { ...stroke }));
}

/** @param {string} name */
export const hasPicture = (name) => name in PICTURES;
