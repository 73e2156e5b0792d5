// Plays one game of SETI at random, as docs/protocol.md describes: npm install && node bot.mjs
//
//   SETI_SERVER         HOST:PORT, by default 127.0.0.1:50051; TLS unless it is loopback
//   SETI_NAME           the name to register; by default a throwaway one
//   SETI_TOKEN          plays as an existing player instead of registering
//   SETI_FILL_AFTER_MS  the wait before built-in bots take the empty seats; by default 5000
//   SETI_PROTO          the schemas' import root; by default ../../../proto
import { randomInt, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

/** @import { Update } from "seti" */
/** @typedef {ReturnType<typeof connect>} Api */

const { env } = process;
const SERVER = env.SETI_SERVER || "127.0.0.1:50051";
const MAX_FAILURES = 12; // in a row, with no message between them
const { UNAVAILABLE, DEADLINE_EXCEEDED, CANCELLED, INTERNAL, UNKNOWN } = grpc.status;
const BROKEN = [UNAVAILABLE, DEADLINE_EXCEEDED, CANCELLED, INTERNAL, UNKNOWN];
const metadata = new grpc.Metadata();
let failures = 0;

/**
 * Your strategy goes here. The position is in update.view. Returns an index.
 * @param {Update} update
 */
function choose(update) {
  return randomInt(update.legalActions.length);
}

function connect() {
  const root = env.SETI_PROTO || fileURLToPath(new URL("../../../proto", import.meta.url));
  const files = ["player", "matchmaking", "game"].map((name) => `seti/v1/${name}_service.proto`);
  if (!files.every((file) => existsSync(join(root, file)))) {
    throw new Error(`No schemas in ${root}. Set SETI_PROTO to the folder that holds seti/v1.`);
  }
  // Without `defaults`, a zero or an empty list would be undefined.
  const schemas = protoLoader.loadSync(files, {
    includeDirs: [root],
    defaults: true,
    enums: String,
  });
  const { v1 } = /** @type {any} */ (grpc.loadPackageDefinition(schemas).seti);
  const loopback = /^(localhost|127(\.\d+){3}|\[::1\]):\d+$/.test(SERVER);
  const credentials = loopback ? grpc.credentials.createInsecure() : grpc.credentials.createSsl();
  const options = {
    "grpc.keepalive_time_ms": 10_000,
    "grpc.keepalive_timeout_ms": 5000,
    "grpc.max_reconnect_backoff_ms": 2000,
  };
  return {
    players: new v1.PlayerService(SERVER, credentials, options),
    matchmaking: new v1.MatchmakingService(SERVER, credentials, options),
    games: new v1.GameService(SERVER, credentials, options),
    decodeError: v1.Error.deserialize,
  };
}

/**
 * Repeats `attempt` until it returns something. A stream that ends early returns nothing.
 * @param {Api} api
 * @param {() => Promise<any>} attempt
 */
async function retry(api, attempt) {
  for (;;) {
    let cause = "the stream ended early";
    let wait = 0;
    try {
      const result = await attempt();
      if (result) return result;
    } catch (/** @type {any} */ error) {
      const [trailer] = error.metadata?.get("seti-error-bin") ?? [];
      wait = trailer ? api.decodeError(trailer).retryAfterMs : 0;
      if (!wait && !BROKEN.includes(error.code)) throw error;
      cause = error.details;
    }
    if (++failures >= MAX_FAILURES) {
      throw new Error(`Gave up on ${SERVER}. Check SETI_SERVER, and that it is running: ${cause}`);
    }
    await sleep(wait + Math.random() * Math.min(100 * 2 ** (failures - 1), 4000));
  }
}

/**
 * A stream's messages. A heartbeat ten seconds late cancels it, which `retry` takes for a break.
 * @param {grpc.ClientReadableStream<any>} stream
 */
async function* messages(stream) {
  let interval = 20_000;
  const watch = () => setTimeout(() => stream.cancel(), interval + 10_000);
  let watchdog = watch();
  stream.on("error", () => {}); // cancelling raises one, perhaps after the loop has ended
  try {
    for await (const message of stream) {
      failures = 0;
      interval = (message.heartbeat ?? message.waiting?.heartbeat)?.intervalMs || interval;
      clearTimeout(watchdog);
      yield message;
      watchdog = watch();
    }
  } finally {
    clearTimeout(watchdog);
    stream.cancel();
  }
}

/** @param {Api} api */
async function register(api) {
  // One request id for all attempts, or a lost reply would cost the name.
  const request = {
    name: env.SETI_NAME || `node-${randomUUID().slice(0, 8)}`,
    requestId: randomUUID(),
  };
  const call = promisify(api.players.registerPlayer).bind(api.players);
  const { token } = await retry(api, () => call(request, { deadline: Date.now() + 20_000 }));
  // The server can't show the token again. It is a password, so keep it out of logs.
  if (env.SETI_NAME && process.stderr.isTTY)
    console.error(`To keep this name: SETI_TOKEN=${token}`);
  return token;
}

/**
 * @param {Api} api
 * @param {number} fillAfterMs
 */
function queue(api, fillAfterMs) {
  const request = { timeControl: { bankMs: 300_000, incrementMs: 5000 }, fillAfterMs };
  return retry(api, async () => {
    for await (const { matched, withdrawn } of messages(api.matchmaking.queue(request, metadata))) {
      if (matched) return matched.id;
      if (withdrawn)
        throw new Error("Another client with this token took the ticket. Run one at a time.");
    }
  });
}

/**
 * Plays to the end, and returns the last update.
 * @param {Api} api
 * @param {string} gameId
 */
function play(api, gameId) {
  let version = 0;
  return retry(api, async () => {
    const stream = api.games.play(metadata);
    stream.write({ attach: { gameId, afterVersion: version, mode: "UPDATE_MODE_DECISIONS" } });
    let answered; // afresh for each stream: a decision that is shown again lost its answer
    try {
      for await (const { update, refused } of messages(stream)) {
        // An update follows these three refusals. Any other means a fault in the answer.
        if (
          refused &&
          !/^ERROR_REASON_(STALE_VERSION|SEAT_OUT|GAME_OVER)$/.test(refused.error?.reason)
        ) {
          throw new Error(`The server refused the move from choose(): ${refused.error.message}`);
        }
        if (!update) continue;
        version = update.version;
        if (["GAME_STATUS_FINISHED", "GAME_STATUS_ABORTED"].includes(update.status)) return update;
        if (update.legalActions.length > 0 && update.decisionVersion !== answered) {
          answered = update.decisionVersion;
          stream.write({ answer: { version, actionIndex: choose(update) } });
        }
      }
    } catch (/** @type {any} */ error) {
      if (error.code !== grpc.status.OUT_OF_RANGE) throw error;
      version = 0; // ERROR_REASON_VERSION_AHEAD
    }
  });
}

async function main() {
  const fillAfterMs = env.SETI_FILL_AFTER_MS || "5000";
  if (!/^\d+$/.test(fillAfterMs) || Number(fillAfterMs) > 3_600_000) {
    throw new Error("Set SETI_FILL_AFTER_MS to a whole number of milliseconds, 0 to 3600000.");
  }
  if (/[^!-~]/.test(env.SETI_TOKEN ?? "")) {
    throw new Error("SETI_TOKEN has a character that no token has. Copy it again.");
  }
  const api = connect();
  metadata.set("authorization", `Bearer ${env.SETI_TOKEN || (await register(api))}`);
  for (;;) {
    const { status, game, seat } = await play(api, await queue(api, Number(fillAfterMs)));
    if (status === "GAME_STATUS_FINISHED") {
      const { rank, score } = game.results[seat];
      return console.log(`Game ${game.id}: rank ${rank}, ${score} points`);
    }
    // If someone merely stayed away, queue again.
    if (!["ABORT_REASON_NOT_STARTED", "ABORT_REASON_DECLINED"].includes(game.abortReason)) {
      throw new Error(`Game ${game.id} was aborted (${game.abortReason}). Run again for another.`);
    }
  }
}

main().catch((error) => {
  let line = error.details || error.message;
  if (error.code === grpc.status.ALREADY_EXISTS) line += " (Set SETI_TOKEN, or another SETI_NAME.)";
  console.error(line.replace(/\p{Cc}+/gu, " ").trim()); // it may quote a player's text
  process.exit(1);
});
