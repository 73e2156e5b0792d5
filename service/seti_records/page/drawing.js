// The story, and the small pieces that every part of the page draws with.

const story = JSON.parse(document.getElementById("story").textContent);
const catalog = story.catalog;
const seats = story.names.map((_, seat) => seat);
const LETTERS = "ABCD";

const byId = (id) => document.getElementById(id);
const find = (list, key, value) => list.find((item) => item[key] === value);
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

// Every position in full, from the changes that the story holds.
const positions = [];
for (const { changes, moves } of story.steps) {
  const before = positions.at(-1) ?? { players: [], secrets: [], standings: [] };
  const merged = (key) => changes[key].map((part, seat) => ({ ...before[key][seat], ...part }));
  const bySeat = { players: merged("players"), secrets: merged("secrets"), standings: merged("standings") };
  positions.push({ ...before, ...changes, moves, ...bySeat });
}

// Children that are strings become text nodes, so no name is ever read as markup.
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const show = (id, ...children) => byId(id).replaceChildren(...present(children));
const at = ([x, y], attributes, ...children) =>
  svg("g", { transform: `translate(${x.toFixed(1)} ${y.toFixed(1)})`, ...attributes }, children);
const hint = (text) => svg("title", {}, text);

// A seat is told by its letter as well as its colour. A neutral marker has no seat.
const seatClass = (seat) => `seat-${seat ?? "neutral"}`;
const seatName = (seat) => story.names[seat] ?? "Neutral";
const letter = (seat) => LETTERS[seat] ?? "N";

const badge = (seat) => html("b", { class: `badge ${seatClass(seat)}`, title: seatName(seat) }, letter(seat));

const MARKER_SHAPES = {
  round: () => svg("circle", { r: 9 }),
  probe: () => svg("path", { d: "M0 -12L12 0L0 12L-12 0Z" }),
  capsule: () => svg("rect", { x: -11, y: -7.5, width: 22, height: 15, rx: 7.5 }),
  lander: () => svg("path", { d: "M-6 -8H6L10 8H-10Z" }),
  win: () => svg("path", { d: "M-8 -8H8V3L0 10L-8 3Z" }),
};

function marker(point, seat, shape, what, fresh = false) {
  return at(
    point,
    { class: `marker ${shape} ${seatClass(seat)}` },
    fresh && svg("circle", { r: 14, class: "halo" }),
    MARKER_SHAPES[shape](),
    svg("text", { y: 3.8 }, letter(seat)),
    hint(`${seatName(seat)}: ${what}`),
  );
}

const cardOf = (number) => catalog.cards[number] ?? { id: String(number), name: "Unknown card" };

function cardChip(number, note) {
  const card = cardOf(number);
  const kind = `chip ${card.sector ?? ""} ${card.species ? "alien" : ""}`;
  return html("span", { class: kind, "data-card": number, tabindex: 0 }, card.name, note && html("i", {}, note));
}

function cardFace(number) {
  const card = cardOf(number);
  const uses = [
    card.corner && `Corner: ${card.corner}`,
    card.income && `Income: ${card.income}`,
    card.sector && `Signal: ${card.sector}`,
  ];
  return html(
    "article",
    { class: `card ${card.sector ?? ""}` },
    html("h3", {}, card.name, html("small", {}, card.id), card.income && html("em", {}, card.cost ?? "free")),
    html("p", {}, card.text),
    html("p", { class: "faint" }, present(uses).join(" · ")),
  );
}
