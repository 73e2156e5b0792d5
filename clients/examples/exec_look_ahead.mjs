// An `exec:` bot that looks ahead with no rules of its own: it has its runner try each action on
// an imagined position, and takes the one that leaves it best off. See docs/exec.md.
//
//     seti simulate --bots "exec:node clients/examples/exec_look_ahead.mjs,random"

import { createInterface } from "node:readline";

/** @import { Action, Player, View } from "seti" */

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
/** @param {object} message */
const send = (message) => console.log(JSON.stringify(message));

async function receive() {
  const { done, value } = await lines.next();
  if (done) process.exit(0);
  return JSON.parse(value);
}

/** @param {object} question */
async function ask(question) {
  send(question);
  const reply = await receive();
  if (reply.refusal) throw new Error(reply.refusal.reason);
  return reply.position;
}

/** @param {Player} player */
function worth(player) {
  const stock = player.credits + player.energy + player.handSize + player.publicity;
  const assets = 2 * player.probes.length + 4 * player.techs.length + 3 * player.tucked.length;
  return player.score + assets + player.computerData + 0.3 * stock - (player.passed ? 3 : 0);
}

/** @param {{ view: Required<View>, actions: Action[] }} decision */
async function choose({ view, actions }) {
  if (actions.length === 1) return 0;
  const now = await ask({ sample: {} });
  const worths = [];
  for (const action of actions) {
    const next = await ask({ apply: { position: now.id, action, viewFor: view.seat } });
    worths.push(worth(next.view.table.players[view.seat]));
  }
  return worths.indexOf(Math.max(...worths));
}

for (;;) {
  const message = await receive();
  if (message.start) send({ ready: {} });
  if (message.decide) send({ index: await choose(message.decide) });
}
