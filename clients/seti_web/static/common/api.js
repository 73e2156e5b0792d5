// The server's API, by the Connect protocol with JSON. See docs/http.md.

/** @import { Calls, ErrorReason, Streams } from "seti" */
/** @typedef {{ token?: string | undefined, signal?: AbortSignal | undefined }} Options */
/**
 * A request may leave out any field, at any depth.
 * @template T
 * @typedef {T extends object ? { [K in keyof T]?: Sparse<T[K]> | undefined } : T} Sparse
 */

const ANSWER_WITHIN_MS = 30_000;
const USUAL_HEARTBEAT_MS = 20_000;
const LATEST_HEARTBEAT_MS = 10_000;
// A stream's message comes after a byte of flags and four of length.
const PREFIX_BYTES = 5;
const COMPRESSED = 1;
const END_OF_STREAM = 2;

export class ApiError extends Error {
  /**
   * @param {string} code Connect's, such as "not_found". A lost connection is "unavailable".
   * @param {string} message
   * @param {{ reason?: ErrorReason, retryAfterMs?: number }} detail
   */
  constructor(code, message, { reason = "ERROR_REASON_UNSPECIFIED", retryAfterMs = 0 } = {}) {
    super(message);
    this.name = "ApiError";
    this.code = code;
    this.reason = reason;
    this.retryAfterMs = retryAfterMs;
  }
}

/**
 * Makes a call, once. It throws an ApiError, or the signal's reason if that aborts it.
 * @template {keyof Calls} Method
 * @param {Method} method
 * @param {Sparse<Calls[Method]["request"]>} request
 * @param {Options} options
 * @returns {Promise<Calls[Method]["response"]>}
 */
export async function call(method, request, { token, signal } = {}) {
  const deadline = AbortSignal.timeout(ANSWER_WITHIN_MS);
  try {
    const headers = { "content-type": "application/json" };
    const response = await post(method, JSON.stringify(request), headers, token, [
      signal,
      deadline,
    ]);
    return await response.json();
  } catch (error) {
    throw failure(error, signal);
  }
}

/**
 * A stream's messages, heartbeats included. It throws as `call` does, and also when a heartbeat is
 * overdue. Leaving the loop closes the stream.
 * @template {keyof Streams} Method
 * @param {Method} method
 * @param {Sparse<Streams[Method]["request"]>} request
 * @param {Options} options
 * @returns {AsyncGenerator<Streams[Method]["response"], void>}
 */
export async function* stream(method, request, { token, signal } = {}) {
  const closer = new AbortController();
  let watchdog = setTimeout(() => closer.abort(), ANSWER_WITHIN_MS);
  let interval = USUAL_HEARTBEAT_MS;
  try {
    const headers = {
      "content-type": "application/connect+json",
      "connect-accept-encoding": "gzip",
    };
    const response = await post(method, enveloped(request), headers, token, [
      signal,
      closer.signal,
    ]);
    for await (const { flags, bytes } of envelopes(response)) {
      clearTimeout(watchdog);
      const message = await parsed(flags, bytes);
      signal?.throwIfAborted();
      if (flags & END_OF_STREAM) {
        if (message.error) throw refusal(message.error);
        return;
      }
      interval = (message.waiting ?? message).heartbeat?.intervalMs || interval;
      yield message;
      watchdog = setTimeout(() => closer.abort(), interval + LATEST_HEARTBEAT_MS);
    }
    throw new Error("The stream broke off.");
  } catch (error) {
    throw failure(error, signal);
  } finally {
    clearTimeout(watchdog);
    closer.abort();
  }
}

/**
 * @param {string} method
 * @param {BodyInit} body
 * @param {Record<string, string>} headers
 * @param {string | undefined} token
 * @param {(AbortSignal | undefined)[]} signals
 */
async function post(method, body, headers, token, signals) {
  if (token && /[^!-~]/.test(token)) {
    // fetch would refuse the header, which would look like a lost connection.
    const reason = "ERROR_REASON_UNAUTHENTICATED";
    throw new ApiError("unauthenticated", "That is no token. Copy it again.", { reason });
  }
  const response = await fetch(`/seti.v1.${method}`, {
    method: "POST",
    headers: token ? { ...headers, authorization: `Bearer ${token}` } : headers,
    body,
    signal: AbortSignal.any(signals.filter((each) => each !== undefined)),
  });
  if (!response.ok) throw refusal(await response.json());
  return response;
}

/** @param {unknown} request */
function enveloped(request) {
  const body = new Blob([JSON.stringify(request)]);
  const prefix = new DataView(new ArrayBuffer(PREFIX_BYTES));
  prefix.setUint32(1, body.size);
  return new Blob([prefix, body]);
}

/** @param {Response} response */
async function* envelopes(response) {
  const reader = response.body?.getReader();
  let unread = new Uint8Array();
  for (let chunk; (chunk = (await reader?.read())?.value);) {
    const joined = new Uint8Array(unread.length + chunk.length);
    joined.set(unread);
    joined.set(chunk, unread.length);
    unread = joined;
    while (unread.length >= PREFIX_BYTES) {
      const prefix = new DataView(unread.buffer, unread.byteOffset);
      const end = PREFIX_BYTES + prefix.getUint32(1);
      if (unread.length < end) break;
      yield { flags: prefix.getUint8(0), bytes: unread.subarray(PREFIX_BYTES, end) };
      unread = unread.subarray(end);
    }
  }
}

/**
 * @param {number} flags
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function parsed(flags, bytes) {
  const plain = new Response(bytes);
  if (!(flags & COMPRESSED)) return plain.json();
  return new Response(plain.body?.pipeThrough(new DecompressionStream("gzip"))).json();
}

/** @param {{ code?: string, message?: string, details?: { type: string, debug?: object }[] }} error */
function refusal({ code = "unavailable", message = "", details = [] }) {
  return new ApiError(code, message, details.find(({ type }) => type === "seti.v1.Error")?.debug);
}

/**
 * Whatever is neither a refusal nor the caller's doing is a lost connection, or a proxy's own page.
 * @param {unknown} error
 * @param {AbortSignal | undefined} signal
 */
function failure(error, signal) {
  if (signal?.aborted) return signal.reason;
  return error instanceof ApiError ? error : new ApiError("unavailable", "No connection.");
}
