// The player whom this browser acts for. The token is kept in localStorage, and is never in an address.

import { call } from "./api.js";
import { isUnknownToken } from "./errors.js";

const KEY = "seti.account";
const changes = new EventTarget();
// Another tab has changed it.
addEventListener("storage", ({ key }) => {
  if (key === KEY || key === null) changes.dispatchEvent(new Event("change"));
});

/**
 * `replacing` is the id of a request for a new token, until its reply has come.
 * @typedef {{id: string, name: string, token: string, replacing?: string}} Account
 */

/** @returns {Account | null} */
export function account() {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "null");
    return typeof stored?.token === "string" ? stored : null;
  } catch {
    return null;
  }
}

export function token() {
  return account()?.token;
}

/** @param {() => void} listener Called after a change in this tab or another. */
export function onAccountChange(listener) {
  changes.addEventListener("change", listener);
}

/** A secret that makes a call safe to repeat. `randomUUID` would need HTTPS. */
export function requestId() {
  return crypto.getRandomValues(new Uint32Array(6)).join("-");
}

/**
 * @param {string} name
 * @param {string} request The same id for each try at one name, in case a reply is lost.
 */
export async function register(name, request) {
  const reply = await call("PlayerService/RegisterPlayer", { name, requestId: request });
  return adopt(reply.player, reply.token);
}

/** @param {string} given */
export async function signIn(given) {
  const { player } = await call("PlayerService/GetPlayer", {}, { token: given });
  return adopt(player, given);
}

export function signOut() {
  store(null);
}

/** Gets a new token, which signs every other device out. */
export async function replaceToken() {
  const old = account();
  if (!old) return;
  // Stored first: if the reply is lost, only this id can still fetch the new token.
  const replacing = old.replacing ?? requestId();
  localStorage.setItem(KEY, JSON.stringify({ ...old, replacing }));
  const reply = await call(
    "PlayerService/RotateToken",
    { requestId: replacing },
    { token: old.token },
  );
  adopt(old, reply.token);
}

/**
 * Call this when the server doesn't know a token. It signs out, unless that token is being
 * replaced here, or has been.
 * @param {string} [refused]
 */
export async function forgetAccount(refused = token()) {
  if (refused !== token()) return;
  try {
    if (account()?.replacing) return await replaceToken();
  } catch (error) {
    if (!isUnknownToken(error)) return;
  }
  signOut();
}

/**
 * @param {{id: string, name: string} | undefined} player
 * @param {string} secret
 */
function adopt(player, secret) {
  const adopted = { id: player?.id ?? "", name: player?.name ?? "", token: secret };
  store(adopted);
  return adopted;
}

/** @param {Account | null} stored */
function store(stored) {
  if (stored) localStorage.setItem(KEY, JSON.stringify(stored));
  else localStorage.removeItem(KEY);
  changes.dispatchEvent(new Event("change"));
}
