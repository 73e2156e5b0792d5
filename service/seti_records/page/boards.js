// The shared boards: planets, species, techs, gold tiles and the card row.

const TRACES = ["pink", "yellow", "blue"];

function drawPlanets(position, before) {
  const craft = position.craft.map((one, index) => ({ ...one, fresh: index >= before.craft.length }));
  const visible = catalog.planets.filter(({ planet }) => position.spaces.includes(planet));
  show("planets", visible.map((planet) => planetBoard(planet, craft.filter((one) => one.planet === planet.planet))));
}

function planetBoard(planet, craft) {
  const orbiters = craft.filter((one) => one.kind === "orbiter");
  const landers = craft.filter((one) => one.kind === "lander" && !one.moon);
  const spread = (index, all, gap) => gap * (index - (all.length - 1) / 2);
  const rewards = [`Orbit: ${planet.orbit.text}`, `Landing: ${planet.landing.text}`];
  const picture = svg(
    "svg",
    { viewBox: "-42 -42 84 78" },
    svg("circle", { class: "orbit", r: 32 }),
    planetPicture(planet.planet, 7 + PLANET_SIZES[planet.planet]),
    orbiters.map((one, index) => marker(polar(32, 2 - spread(index, orbiters, 0.78)), one.seat, "round", "an orbiter", one.fresh)),
    landers.map((one, index) => marker(
      [spread(index, landers, Math.min(19, 62 / landers.length)), 6], one.seat, "lander", "a lander", one.fresh,
    )),
    hint([...rewards, ...planet.moons.map((moon) => `${moon.name}: ${moon.landing.text}`)].join("\n")),
  );
  const onMoons = craft.filter((one) => one.moon).map((one) => (
    html("li", {}, badge(one.seat), find(planet.moons, "moon", one.moon)?.short_name)
  ));
  return html("figure", {}, picture, html("figcaption", {}, planet.name), html("ul", {}, onMoons));
}

function drawSpecies(position) {
  ["left", "right"].forEach((side, index) => {
    const alien = position.aliens[index];
    const species = find(catalog.species, "species", alien.species);
    const columns = TRACES.map((colour) => traceSpaces(position, alien, species, colour, index));
    const rows = Math.max(...columns.map((spaces) => spaces.length));
    const column = (spaces, colour) => html(
      "div",
      { class: `column trace-${TRACES[colour]}` },
      Array.from({ length: rows - spaces.length }, () => html("div")),
      spaces,
    );
    show(
      side,
      html("h2", { title: species?.text }, species?.name ?? "Undiscovered", html("small", {}, `${side} species`)),
      !species && html("div", { class: "face-down" }, html("b", {}, "?"), "Found once its discovery spaces are full"),
      html("div", { class: "columns", style: `--rows: ${rows}` }, columns.map(column)),
      speciesNotes(position, alien).map((note) => html("p", { class: "remark" }, note)),
    );
  });
}

// One colour's spaces, from the top of the board down to the overflow.
function traceSpaces(position, alien, species, colour, side) {
  const space = (place, number, reward, before, after) => {
    const things = reward.short.map((thing, index) => [index > 0 && ", ", html("span", { class: "thing" }, thing)]);
    const traces = alien.traces.filter((t) => t.colour === colour && t.place === place && t.space === number);
    return html(
      "div",
      { class: `space ${place} ${traces.length ? "marked" : ""}`, title: present([before, reward.text, after]).join("") },
      html("span", {}, before, things, after),
      html("span", { class: "markers" }, traces.map((trace) => badge(trace.seat))),
    );
  };
  const boardSpace = (one) => {
    const sample = position.mascamites.board[one.sample_space - 1];
    const reward = one.sample_space ? find(catalog.samples, "sample", sample)?.reward : one.reward;
    const danger = one.danger > 0 && `; danger\u00a0${one.danger}`;
    return reward && space("board", one.space, reward, one.cost && `Pay ${one.cost}: `, danger);
  };
  return present([
    (species?.spaces ?? []).filter((one) => one.colour === colour).reverse().map(boardSpace),
    space("discovery", 0, catalog.discovery_rewards[side], "Discovery: "),
    space("overflow", 0, catalog.overflow_reward, "Overflow: "),
  ]);
}

function speciesNotes(position, alien) {
  const notes = alien.face_up_card ? [["Face up: ", cardChip(alien.face_up_card), ` and ${alien.deck_size} in the deck`]] : [];
  if (alien.species === "mascamites") {
    const { samples_at_jupiter: jupiter, samples_at_saturn: saturn } = position.mascamites;
    notes.push(`${count(jupiter, "sample")} at Jupiter, ${saturn} at Saturn`);
  } else if (alien.species === "anomalies") {
    notes.push(position.anomalies.map(({ colour, sector, reward }) => {
      const facts = find(position.anomaly_facts, "colour", colour);
      const next = facts && [` in ${count(facts.rotations, "rotation")}, for `, facts.leader === null ? "nobody" : badge(facts.leader)];
      return html("span", { class: `tinted trace-${colour}` }, `\u2726 sector ${sector}: ${reward}`, next);
    }));
  } else if (alien.species === "oumuamua") {
    const slots = Math.max(catalog.oumuamua_slot_points.length, position.oumuamua_signals.length);
    notes.push(["Signals on the tile: ", svg(
      "svg",
      { viewBox: `-11 -11 ${22 * slots} 22`, width: 22 * slots, height: 22 },
      Array.from({ length: slots }, (_, slot) => dataSlot([22 * slot, 0], position.oumuamua_signals[slot], catalog.oumuamua_slot_points[slot])),
    )]);
  } else if (alien.species === "centaurians") {
    notes.push(["Message rewards: ", catalog.message_rewards.map((reward, index) => (
      html(position.taken_message_rewards.includes(index + 1) ? "s" : "span", { class: "chip" }, reward.text)
    ))]);
  } else if (alien.species === "exertians") {
    const chances = position.exertian_milestones.map((score, index) => {
      const price = catalog.figures.exertian_prices[index];
      return `${price ? `for ${count(price, "credit")} ` : ""}at ${score} points`;
    });
    notes.push(`A card may be played ${chances.join(", and ")}`);
  }
  return notes;
}

function drawTechs(position) {
  const stack = (tech, index) => {
    const { top, taken } = position.tech_stacks[index] ?? { taken: [] };
    const bonus = find(catalog.tile_bonuses, "bonus", top)?.reward.text ?? "none left";
    const owners = seats.filter((seat) => position.players[seat].techs.includes(tech.tech));
    const heading = tech.kind !== catalog.techs[index - 1]?.kind && html("h3", { class: `kind-${tech.kind}` }, tech.kind);
    return [heading, html(
      "div",
      { class: `stack kind-${tech.kind}`, title: story.tech_texts[index] },
      html("strong", {}, tech.short_name),
      html("span", { class: "faint" }, bonus, !taken.length && ` + ${catalog.first_tech_reward.text}`),
      html("span", { class: "markers" }, owners.map(badge)),
    )];
  };
  show("techs", catalog.techs.map(stack));
}

function drawGold(position) {
  show("gold", position.gold_tiles.map(({ side, markers }) => {
    const tile = find(catalog.gold_sides, "side", side) ?? { points: [] };
    const places = tile.points.map((points, place) => {
      const there = markers.slice(place, place === tile.points.length - 1 ? undefined : place + 1);
      return html("span", { class: "spot" }, points, there.map(badge));
    });
    return html("div", { class: "tile" }, html("strong", {}, tile.name), html("p", { class: "faint" }, tile.text), places);
  }));
}

function drawBoards(position, before) {
  drawPlanets(position, before);
  drawSpecies(position);
  drawTechs(position);
  drawGold(position);
  show("row", position.row.map(cardFace));
}
