// Stepping through the game: by keys, buttons, the slider, the chart, the log and the address.

const PLAY_MS = 1200;
let shown = 0;
let player = null;

function momentOf(step, turn) {
  if (!turn) return [html("b", {}, "Set-up")];
  if (step === lastStep) {
    const winners = story.results.filter(({ rank, out }) => rank === 1 && !out);
    const names = winners.map(({ seat }) => [badge(seat), html("bdi", {}, seatName(seat))]);
    return [html("b", {}, "The end"), names, winners.length > 0 && (winners.length > 1 ? "share the win" : "wins")];
  }
  if (turn.seat === null) return [html("b", {}, "Set-up"), "after the first tucks"];
  return [html("b", {}, `Round ${turn.round}`), `after turn ${turn.number}`, badge(turn.seat), html("bdi", {}, seatName(turn.seat))];
}

function go(step, { scroll = true } = {}) {
  shown = Math.max(0, Math.min(lastStep, step));
  const [position, before] = [positions[shown], positions[Math.max(0, shown - 1)]];
  const turn = turns.findLast((one) => one.step === shown);
  drawSystem(position, before);
  drawPlayers(position, before, shown < lastStep && turn?.seat);
  drawBoards(position, before);
  drawChart(shown);
  drawPoints(position);
  lightLog(shown, scroll);
  show("moment", momentOf(shown, turn));
  byId("slider").value = shown;
  byId("slider").setAttribute("aria-valuetext", byId("moment").innerText);
  byId("first").disabled = byId("back").disabled = shown === 0;
  byId("last").disabled = byId("next").disabled = shown === lastStep;
  byId("tip").hidden = true;
  remember(turn);
}

// The address follows the turn, so that a link can point at one. Browsers limit how often.
let remembering;
function remember(turn) {
  clearTimeout(remembering);
  const place = shown === lastStep ? "#end" : turn ? `#turn=${turn.number}` : "#start";
  remembering = setTimeout(() => history.replaceState(null, "", place), 150);
}

function stepInAddress() {
  const [, key, number] = /^#(turn|decision)=(\d+)$/.exec(location.hash) ?? [];
  if (key === "decision") return stepAfter(Number(number));
  if (key === "turn") return find(turns, "number", Number(number))?.step ?? lastStep;
  return location.hash === "#end" ? lastStep : 0;
}

function setPlaying(playing) {
  clearInterval(player);
  byId("play").setAttribute("aria-pressed", playing);
  if (playing && shown === lastStep) go(0);
  player = playing ? setInterval(() => (shown < lastStep ? go(shown + 1) : setPlaying(false)), PLAY_MS) : null;
}

function jump(step, options) {
  setPlaying(false);
  go(step, options);
}

function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const target = {
    ArrowLeft: event.shiftKey ? roundStarts.findLast((step) => step < shown) ?? 0 : shown - 1,
    ArrowRight: event.shiftKey ? roundStarts.find((step) => step > shown) ?? lastStep : shown + 1,
    Home: 0,
    End: lastStep,
  }[event.key];
  if (target !== undefined) jump(target);
  else if (event.key === " " && !event.target.closest("button")) setPlaying(!player);
  else return;
  event.preventDefault();
}

function showTip({ target }) {
  const [chip, tip] = [target.closest("[data-card]"), byId("tip")];
  tip.hidden = !chip;
  if (!chip) return;
  show("tip", cardFace(chip.dataset.card));
  const { left, top, bottom } = chip.getBoundingClientRect();
  const fitsBelow = bottom + tip.offsetHeight + 12 < innerHeight;
  tip.style.left = `${Math.max(8, Math.min(left, innerWidth - tip.offsetWidth - 24))}px`;
  tip.style.top = `${fitsBelow ? bottom + 6 : top - tip.offsetHeight - 6}px`;
}

function listen() {
  const on = (id, type, handler) => byId(id).addEventListener(type, handler);
  on("first", "click", () => jump(0));
  on("back", "click", () => jump(shown - 1));
  on("next", "click", () => jump(shown + 1));
  on("last", "click", () => jump(lastStep));
  on("play", "click", () => setPlaying(!player));
  on("slider", "input", ({ target }) => jump(Number(target.value)));
  on("chart", "pointerdown", (event) => jump(stepUnder(event)));
  on("chart", "pointermove", (event) => event.buttons && jump(stepUnder(event)));
  on("log", "click", ({ target }) => {
    const turn = target.closest("[data-step]");
    if (turn) jump(Number(turn.dataset.step), { scroll: false });
  });
  document.addEventListener("keydown", onKey);
  document.addEventListener("pointerover", showTip);
  document.addEventListener("focusin", showTip);
  addEventListener("hashchange", () => jump(stepInAddress()));
}

function introduce() {
  const started = new Date(story.started * 1000);
  const about = [
    story.id && `Game ${story.id}`,
    story.started !== null && !isNaN(started) && started.toISOString().slice(0, 10),
    `Rules: ${story.rules}`,
    count(positions[lastStep].decisions, "decision"),
    "An unofficial replay of SETI, a game by Tomáš Holek, published by Czech Games Edition",
  ];
  show("about", present(about).join(" · "));
  show("rounds", roundStarts.map((step) => (
    html("span", { style: `left: ${(100 * step) / lastStep}%` }, "R", html("i", {}, "ound "), positions[step].round)
  )));
  byId("slider").max = lastStep;
}

introduce();
writeLog();
listen();
go(stepInAddress());
