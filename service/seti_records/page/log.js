// The log of the whole game, in which the turn on show is lit.

// A turn is shown by the first position that comes after all of its decisions.
const stepAfter = (decision) => {
  const step = positions.findIndex((position) => position.decisions >= decision);
  return step < 0 ? lastStep : step;
};
const turns = story.turns.map((turn) => ({ ...turn, step: stepAfter(turn.entries.at(-1)[0]) }));

function logEntry([number, seat, action, autopilot, sentences], turn) {
  return html(
    "li",
    { value: number },
    html("code", {}, seat !== turn.seat && badge(seat), action, autopilot && html("i", {}, " autopilot")),
    " ",
    sentences.length > 3 ? sentences.map((sentence) => html("p", {}, sentence)) : sentences.join(" "),
  );
}

function writeLog() {
  show("log", turns.map((turn, index) => {
    const setUp = turn.seat === null;
    const title = setUp ? "First tucks" : [badge(turn.seat), html("bdi", {}, seatName(turn.seat))];
    turn.element = html(
      "section",
      { class: `turn ${seatClass(turn.seat)}`, "data-step": turn.step },
      html("h3", {}, title, !setUp && html("small", {}, `turn ${turn.number}`)),
      html("ol", {}, turn.entries.map((entry) => logEntry(entry, turn))),
    );
    return [turn.round !== turns[index - 1]?.round && html("h3", { class: "round" }, `Round ${turn.round}`), turn.element];
  }));
}

function lightLog(step, scroll) {
  for (const turn of turns) {
    turn.element.classList.toggle("current", turn.step === step);
    turn.element.classList.toggle("later", turn.step > step);
  }
  const current = find(turns, "step", step);
  if (scroll) byId("log").scrollTop = current ? current.element.offsetTop - 36 : 0;
}
