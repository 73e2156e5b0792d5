// The chart of the scores, and the table of where the points came from.

const PLOT = { left: 28, right: 318, top: 8, bottom: 152 };
const lastStep = positions.length - 1;
const highest = Math.max(10, ...positions.flatMap((position) => position.players.map((player) => player.score)));
const chartX = (step) => PLOT.left + ((PLOT.right - PLOT.left) * step) / lastStep;
const chartY = (score) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * score) / highest;

// The steps at which the rounds begin.
const roundStarts = positions.flatMap((position, step) => (position.round !== positions[step - 1]?.round ? [step] : []));

function chartGrid() {
  const gap = [5, 10, 25, 50].find((size) => highest / size <= 5) ?? 100 * Math.ceil(highest / 500);
  const levels = Array.from({ length: Math.floor(highest / gap) + 1 }, (_, level) => level * gap);
  return [
    levels.map((score) => [
      svg("path", { class: "grid", d: `M${PLOT.left} ${chartY(score)}H${PLOT.right}` }),
      svg("text", { class: "note right", x: PLOT.left - 5, y: chartY(score) + 4 }, score),
    ]),
    roundStarts.map((step) => [
      svg("path", { class: "grid", d: `M${chartX(step)} ${PLOT.top}V${PLOT.bottom + 14}` }),
      svg("text", { class: "note", x: chartX(step) + 4, y: PLOT.bottom + 14 }, `R${positions[step].round}`),
    ]),
  ];
}

// Each line is named at its end, with the names pushed apart where the scores are close.
function lineEnds() {
  let floor = -Infinity;
  return [...story.results].sort((a, b) => b.score - a.score).map(({ seat, score }) => {
    floor = Math.max(chartY(score) + 4, floor + 12);
    return svg("text", { class: `end ${seatClass(seat)}`, x: PLOT.right + 7, y: floor }, `${letter(seat)} ${score}`);
  });
}

function drawChart(step) {
  const point = (seat, index) => [chartX(index), chartY(positions[index].players[seat].score)];
  const line = (seat, to, kind) => svg("polyline", {
    class: `${kind} ${seatClass(seat)}`,
    points: positions.slice(0, to + 1).map((_, index) => point(seat, index)).join(" "),
  });
  show(
    "chart",
    chartGrid(),
    seats.map((seat) => line(seat, lastStep, "ahead")),
    seats.map((seat) => line(seat, step, "past")),
    svg("path", { class: "now", d: `M${chartX(step)} ${PLOT.top}V${PLOT.bottom}` }),
    seats.map((seat) => at(point(seat, step), { class: `dot ${seatClass(seat)}` }, svg("circle", { r: 3 }))),
    lineEnds(),
  );
}

function stepUnder(pointer) {
  const chart = byId("chart");
  const { x } = new DOMPoint(pointer.clientX, pointer.clientY).matrixTransform(chart.getScreenCTM().inverse());
  return Math.round(((x - PLOT.left) / (PLOT.right - PLOT.left)) * lastStep);
}

function drawPoints(position) {
  const sources = Object.entries(story.sources).filter(([key]) => story.results.some(({ points }) => points[key]));
  const most = Math.max(1, ...story.results.flatMap(({ points }) => Object.values(points)));
  const bar = (seat, points) => html(
    "td",
    { class: `bar ${seatClass(seat)}`, style: `--share: ${(100 * Math.abs(points)) / most}%` },
    points || "\u00b7",
  );
  show(
    "points",
    html("tr", {}, html("td"), seats.map((seat) => html("th", { scope: "col" }, badge(seat)))),
    sources.map(([key, name]) => html(
      "tr", {}, html("th", { scope: "row" }, name), position.players.map((player, seat) => bar(seat, player.points[key])),
    )),
    html("tr", { class: "total" }, html("th", { scope: "row" }, "Total"), position.players.map(({ score }) => html("td", {}, score))),
    !position.over && position.standings.length > 0 && html(
      "tr",
      { class: "projected" },
      html("th", { scope: "row" }, "If the game ended now"),
      position.standings.map(({ projected_score: score }) => html("td", {}, score)),
    ),
  );
}
