// The solar system: discs, bodies and probes, with the stars around them.

const SUN = 40;
const RING = 56;
const RIM = SUN + 4 * RING;
const ANOMALY = "M0 -12L3 -3L12 0L3 3L0 12L-3 3L-12 0L-3 -3Z";
const PLANET_SIZES = {
  mercury: 7, venus: 10, earth: 10, mars: 9, jupiter: 15, saturn: 12, uranus: 12, neptune: 12, oumuamua: 10,
};

// Angles are in sectors, and rise counter-clockwise.
function polar(radius, angle) {
  const radians = (angle * Math.PI) / 4;
  return [radius * Math.cos(radians), -radius * Math.sin(radians)];
}

const ringOf = (space) => Math.floor(space / 8);
const centreOf = (space) => polar(SUN + RING * (ringOf(space) + 0.55), (space % 8) + 0.5);
const spaceText = (space) => `${ringOf(space) + 1}.${space % 8}`;
const planetName = (body) => find(catalog.planets, "planet", body)?.name ?? "Earth";
const arcTo = (radius, from, to) => `A${radius} ${radius} 0 0 ${to > from ? 0 : 1} ${polar(radius, to)}`;
const arc = (radius, from, to) => `M${polar(radius, from)}${arcTo(radius, from, to)}`;
const band = (inner, outer, from, to) => `${arc(outer, from, to)}L${polar(inner, to)}${arcTo(inner, to, from)}Z`;

function cell(space) {
  const inner = SUN + RING * ringOf(space);
  return band(inner, inner + RING, space % 8, (space % 8) + 1);
}

function planetPicture(body, size) {
  if (body === "oumuamua") {
    return svg("ellipse", { class: "planet oumuamua", rx: size * 1.5, ry: size * 0.45, transform: "rotate(-25)" });
  }
  const rings = { class: "rings", rx: size * 1.7, ry: size * 0.5, transform: "rotate(-18)" };
  return [
    svg("circle", { class: `planet ${body}`, r: size }),
    svg("circle", { r: size, fill: "url(#night)" }),
    body === "saturn" && svg("ellipse", rings),
  ];
}

function bodyPicture(body) {
  if (body === "comet") {
    return [svg("path", { class: "tail", d: "M-9 2L13 -12L-4 8Z" }), svg("circle", { class: "comet", cx: -6, cy: 5, r: 4 })];
  }
  if (body === "asteroids") {
    return svg("path", {
      class: "rocks",
      d: "M-13 -4l4 -5l6 2l0 6l-6 2zM2 -9l5 -2l3 4l-4 4l-4 -2zM0 3l5 -3l6 3l-1 6l-7 1zM-9 6l4 -1l1 4l-4 1z",
    });
  }
  const size = PLANET_SIZES[body];
  return size && [planetPicture(body, size), svg("text", { class: "name", y: size + 11 }, planetName(body))];
}

function discs(position) {
  const { offsets, oumuamua } = position.solar_system;
  return [3, 2, 1, 0].map((layer) => {
    const turned = (index) => 8 * ringOf(index) + ((index + (offsets[layer] ?? 0)) % 8);
    const { cells, oumuamua_cell: tile } = catalog.layers[layer];
    const spaces = cells.flatMap((body, index) => (body || (oumuamua && index === tile) ? [turned(index)] : []));
    return svg("path", { class: `layer layer-${layer + 1}`, d: spaces.map(cell).join("") });
  });
}

function bodies(position) {
  return position.spaces.map((body, space) => {
    const picture = bodyPicture(body);
    const label = svg("text", { class: "place", y: picture ? 22 : 4 }, spaceText(space));
    const name = PLANET_SIZES[body] ? planetName(body) : body;
    return svg(
      "g",
      { "data-space": space, "data-body": body },
      svg("path", { class: "reach", d: cell(space) }),
      at(centreOf(space), {}, picture, !PLANET_SIZES[body] && label),
      hint(`${spaceText(space)}: ${name}`),
    );
  });
}

function pieces(position) {
  const bySpace = new Map();
  const add = (space, piece) => bySpace.set(space, [...(bySpace.get(space) ?? []), piece]);
  position.players.forEach((player, seat) => {
    for (const space of player.probes) add(space, [seat, "probe", `a probe at ${spaceText(space)}`]);
    for (const { id, space } of player.capsules) add(space, [seat, "capsule", `capsule ${id}`]);
  });
  return [...bySpace].map(([space, here]) => {
    const [x, y] = centreOf(space);
    const gap = Math.min(21, 56 / here.length);
    return here.map((piece, index) => marker([x + gap * (index - (here.length - 1) / 2), y - 15], ...piece));
  });
}

function trails(position) {
  return position.moves.map(([seat, from, to]) => {
    const [start, end] = [from, to].map(centreOf).map(([x, y]) => [x, y - 15]);
    return svg(
      "g",
      { class: `trail ${seatClass(seat)}` },
      svg("path", { d: `M${start}L${end}` }),
      svg("circle", { cx: start[0], cy: start[1], r: 3 }),
    );
  });
}

// A data slot holds a signal, or else its token, which shows the slot's points.
function dataSlot(point, seat, points, fresh) {
  if (seat !== undefined) return marker(point, seat, "round", "a signal", fresh);
  return at(point, { class: "token" }, svg("circle", { r: points ? 7.5 : 5 }), points > 0 && svg("text", { y: 3.5 }, points));
}

function star(sector, index, before) {
  const facts = find(catalog.stars, "star", sector.star) ?? { name: "Unknown", slot_points: [] };
  // Text and slots run from left to right in both halves of the circle.
  const upper = index < 4;
  const along = (place, places, gap) => index + 0.5 + (upper ? -gap : gap) * (place - (places - 1) / 2);
  const [from, to] = upper ? [index + 1, index] : [index, index + 1];
  const slots = Math.max(facts.slot_points.length, sector.signals.length);
  const known = before.wins.length === sector.wins.length ? before.signals.length : slots;
  return svg(
    "g",
    { class: `star ${facts.colour}`, "data-sector": index },
    svg("path", { class: "sky", d: band(RIM + 6, RIM + 64, index + 0.012, index + 0.988) }),
    svg("path", { class: "edge", d: arc(RIM + 63, index + 0.012, index + 0.988) }),
    svg("path", { id: `star-${index}`, fill: "none", d: arc(RIM + (upper ? 42 : 52), from, to) }),
    svg("text", { class: "title" }, svg(
      "textPath",
      { href: `#star-${index}`, startOffset: "50%" },
      svg("tspan", { class: "number" }, `${index} \u00b7 `),
      facts.name,
    )),
    Array.from({ length: slots }, (_, slot) => dataSlot(
      polar(RIM + 23, along(slot, slots, Math.min(0.105, 0.9 / slots))),
      sector.signals[slot],
      facts.slot_points[slot],
      slot >= known,
    )),
    sector.wins.map((seat, win) => marker(
      polar(RIM + 76, along(win, sector.wins.length, 0.08)),
      seat,
      "win",
      `a win at ${facts.name}`,
      win >= before.wins.length,
    )),
    hint(`${facts.name}, ${facts.colour}. First win: ${facts.first_win?.text}. Later wins: ${facts.later_win?.text}.`),
  );
}

function anomalies(position) {
  return position.anomalies.map(({ sector, colour, reward }) => at(
    polar(RIM - 17, sector + 0.16),
    { class: `anomaly trace-${colour}` },
    svg("path", { d: ANOMALY }),
    hint(`The ${colour} anomaly: ${reward}`),
  ));
}

function corners(position) {
  const note = (x, y, text, side = "") => svg("text", { class: `note ${side}`, x, y }, text);
  const next = position.solar_system.next_disc;
  const key = (y, picture, text) => [at([-338, y], { class: "key" }, picture), note(-321, y + 4, text)];
  const outline = (shape) => svg("g", { transform: "scale(.75)" }, MARKER_SHAPES[shape]());
  const keys = [
    [svg("g", { class: "token" }, svg("circle", { r: 5 })), "data left"],
    [outline("win"), "sector win"],
    [outline("round"), "signal"],
    [outline("probe"), "probe"],
  ];
  if (position.mascamites.board.length) keys.push([outline("capsule"), "capsule"]);
  if (position.anomalies.length) keys.push([svg("path", { d: ANOMALY, transform: "scale(.75)" }), "anomaly"]);
  return [
    note(-348, -336, "Discs to turn next \u21ba"),
    [1, 2, 3].map((disc) => at(
      [-360 + 25 * disc, -315],
      { class: `disc-key ${disc <= next ? "turns" : ""}` },
      svg("circle", { class: `layer-${disc}`, r: 10 }),
      svg("text", { y: 4 }, disc),
      hint(`Disc ${disc} ${disc <= next ? "turns" : "rests"} in the next rotation`),
    )),
    keys.map(([picture, text], index) => key(338 - 20 * index, picture, text)),
    note(348, -336, `Deck: ${count(position.deck_size, "card")}`, "right"),
  ];
}

function shading() {
  const gradient = (id, attributes, ...stops) => svg("radialGradient", { id, ...attributes }, stops.map(
    ([offset, colour]) => svg("stop", { offset, "stop-color": colour }),
  ));
  return svg(
    "defs",
    {},
    gradient("night", { cx: 0.33, cy: 0.3, r: 0.85 }, [0, "#ffffff55"], [0.45, "#00000000"], [1, "#000000aa"]),
    gradient("sun", {}, [0, "#fffbe0"], [0.5, "#ffd257"], [0.68, "#ff9d2e"], [1, "#ff7a1a00"]),
  );
}

function drawSystem(position, before) {
  show(
    "system",
    shading(),
    discs(position),
    svg("circle", { r: SUN, fill: "url(#sun)" }),
    bodies(position),
    position.sectors.map((sector, index) => star(sector, index, before.sectors[index])),
    anomalies(position),
    trails(position),
    pieces(position),
    corners(position),
  );
}
