// Plays one game against a built-in bot through `seti web`: npm install && npm start
// Apart from `process`, it runs in a browser too. See docs/http.md.
//
//   SETI_URL       by default http://127.0.0.1:8080
//   SETI_NAME      the name to register; by default a throwaway one
//   SETI_PROTOCOL  json (the default), binary or grpc-web
import { Code, ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport, createGrpcWebTransport } from "@connectrpc/connect-web";
import { ErrorReason, ErrorSchema } from "./gen/seti/v1/errors_pb.js";
import { GameStatus } from "./gen/seti/v1/game_pb.js";
import { GameService, UpdateMode } from "./gen/seti/v1/game_service_pb.js";
import { PlayerService } from "./gen/seti/v1/player_service_pb.js";

const baseUrl = process.env.SETI_URL || "http://127.0.0.1:8080";
const protocol = process.env.SETI_PROTOCOL || "json";
const transport =
  protocol === "grpc-web"
    ? createGrpcWebTransport({ baseUrl })
    : createConnectTransport({ baseUrl, useBinaryFormat: protocol === "binary" });
const players = createClient(PlayerService, transport);
const games = createClient(GameService, transport);
const MAX_FAILURES = 10; // in a row, with no update between them

/**
 * Plays to the end, and returns the last update. It resumes a stream that breaks.
 * @param {string} gameId
 * @param {{ headers: Record<string, string> }} asPlayer
 */
async function play(gameId, asPlayer) {
  const attach = { gameId, afterVersion: 0, mode: UpdateMode.DECISIONS };
  for (let failures = 0; ; failures++) {
    const closer = new AbortController();
    try {
      const stream = games.followGame({ attach }, { ...asPlayer, signal: closer.signal });
      for await (const { response } of stream) {
        if (response.case !== "update") continue;
        const { version, status, legalActions } = response.value;
        [attach.afterVersion, failures] = [version, 0];
        if (status === GameStatus.FINISHED || status === GameStatus.ABORTED) return response.value;
        if (legalActions.length === 0) continue;
        // Your strategy goes here.
        const value = legalActions[Math.floor(Math.random() * legalActions.length)];
        const answer = { version, choice: /** @type {const} */ ({ case: "action", value }) };
        await games.submitAction({ gameId, answer }, asPlayer);
      }
    } catch (thrown) {
      const error = ConnectError.from(thrown);
      const wait = error.findDetails(ErrorSchema)[0]?.retryAfterMs ?? 0;
      // The library calls a lost connection Unknown.
      const mayPass = wait > 0 || [Code.Unavailable, Code.Unknown].includes(error.code);
      if (!mayPass || failures >= MAX_FAILURES) throw error;
      await new Promise((done) => setTimeout(done, wait + Math.random() * 50 * 2 ** failures));
    } finally {
      closer.abort();
    }
  }
}

try {
  const name = process.env.SETI_NAME || `connect-${crypto.randomUUID().slice(0, 8)}`;
  const { token } = await players.registerPlayer({ name });
  const asPlayer = { headers: { authorization: `Bearer ${token}` } };
  const bot = /** @type {const} */ ({ case: "builtInBot", value: "random" });
  const created = await games.createGame({ seats: [{}, { occupant: bot }] }, asPlayer);
  const { game, seat = 0 } = await play(created.game?.id ?? "", asPlayer);
  console.log(
    `Game ${game?.id}: rank ${game?.results[seat]?.rank}, ${game?.results[seat]?.score} points`,
  );
} catch (thrown) {
  const error = ConnectError.from(thrown);
  const [detail] = error.findDetails(ErrorSchema);
  console.error(detail ? `${ErrorReason[detail.reason]}: ${detail.message}` : error.message);
  process.exitCode = 1;
}
