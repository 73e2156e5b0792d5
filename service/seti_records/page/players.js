// Each player's board: resources, computer, techs and cards.

const PLACES = ["1st", "2nd", "3rd", "4th"];

const change = (now, before) => now !== before && html(
  "sup",
  { class: now > before ? "up" : "down" },
  `${now > before ? "+" : "\u2212"}${Math.abs(now - before)}`,
);

function computer(player) {
  const spaces = catalog.computer.map(({ position }) => {
    const slot = find(player.tech_slots, "position", position);
    const socket = (y, full) => svg("circle", { class: full ? "full" : "socket", cy: y, r: 4.5 });
    return at(
      [17 * position - 8, 8],
      {},
      slot && svg("rect", { x: -7.5, y: -7.5, width: 15, height: 28, rx: 7.5 }, hint(slot.tech)),
      socket(0, position <= player.computer_data),
      slot && socket(13, slot.filled),
    );
  });
  const label = `Computer: ${player.computer_data} of ${catalog.computer.length}`;
  return svg("svg", { class: "computer", viewBox: "0 0 104 30", role: "img", "aria-label": label }, spaces, hint(label));
}

// A record under rules that are newer than the page's has no standings.
function holdings(player, secrets, standing = { income: [], missions: [] }) {
  const progress = ({ card }) => {
    const goal = find(standing.missions, "card", card);
    return goal && `${goal.have}/${goal.need}`;
  };
  const techChip = (tech) => {
    const index = catalog.techs.findIndex((known) => known.tech === tech);
    const kind = `tech kind-${catalog.techs[index]?.kind}`;
    return html("span", { class: kind, title: `${tech}: ${story.tech_texts[index]}` }, catalog.techs[index]?.short_name ?? tech);
  };
  const done = player.completed_missions.map((card) => cardOf(card).name);
  const message = ({ card, arrives_at: score }) => (
    card ? cardChip(card, `at ${score}`) : html("span", { class: "chip" }, "Message tile", html("i", {}, `at ${score}`))
  );
  const capsule = ({ id }, index) => html(
    "span", { class: "chip" }, `Capsule ${id}`, html("i", {}, find(catalog.samples, "sample", secrets.capsules[index])?.reward.text),
  );
  return {
    Techs: [...player.techs].sort().map(techChip),
    Income: [standing.income.join(", ")],
    Hand: secrets.hand.map((card) => cardChip(card)),
    "In play": [
      player.missions.map((mission) => cardChip(mission.card, progress(mission))),
      player.end_game_cards.map((card) => cardChip(card, "end")),
      player.messages.map(message),
      player.capsules.map(capsule),
      secrets.exertians_played.map((card) => cardChip(card, "face down")),
      done.length > 0 && html("span", { class: "done", title: done.join("\n") }, `\u2713 ${count(done.length, "mission")}`),
    ],
    Unplayed: secrets.exertians_held.map((card) => cardChip(card)),
    Danger: [standing.danger > 0 && standing.danger],
  };
}

function playerBoard(position, before, seat, acting) {
  const [player, earlier] = [position.players[seat], before.players[seat]];
  const result = story.results[seat];
  const status = position.over ? [PLACES[result.rank - 1], result.out] : [player.passed && "passed"];
  const resources = ["credits", "energy", "publicity", "data"];
  if (position.solar_system.oumuamua) resources.push("exofossils");
  const resource = (name) => html(
    "span",
    { class: `resource ${name}` },
    html("b", {}, player[name], change(player[name], earlier[name])),
    html("small", {}, name === "exofossils" ? "fossils" : name),
  );
  const held = holdings(player, position.secrets[seat], position.standings[seat]);
  const lines = Object.entries(held).filter(([, items]) => present(items).length);
  return html(
    "article",
    { class: `panel player ${seatClass(seat)} ${acting ? "acting" : ""}` },
    html(
      "h2",
      {},
      badge(seat),
      html("bdi", { title: `Seat ${seat}: ${seatName(seat)}` }, seatName(seat)),
      html("small", {}, present(status).join(", ")),
      html("span", { class: "gain" }, change(player.score, earlier.score)),
      html("span", { class: "score" }, player.score),
    ),
    html("div", { class: "resources" }, resources.map(resource), computer(player)),
    html("dl", {}, lines.map(([name, items]) => [html("dt", {}, name), html("dd", { "data-line": name }, items)])),
  );
}

function drawPlayers(position, before, actor) {
  show("players", seats.map((seat) => playerBoard(position, before, seat, seat === actor)));
}
