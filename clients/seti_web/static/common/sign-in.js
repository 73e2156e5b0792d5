// Asking who is playing: a new name, or the token of an account that exists.

import { account, register, requestId, signIn } from "./account.js";
import { ApiError } from "./api.js";
import { showDialog } from "./dialog.js";
import { element } from "./dom.js";
import { isUnknownToken, Problem } from "./errors.js";
import { attempt, field, problemLine } from "./forms.js";
import { _ } from "./language.js";

/** @import { Account } from "./account.js" */

const registration = requestId();

/** The account, after asking for one in a dialog if need be. Null if the person declines. */
export async function requireAccount() {
  /** @type {(close: (answer?: Account) => void) => Node[]} */
  const content = (close) => [
    signInForms(close),
    element("button", { class: "quiet", onclick: () => close() }, _("Cancel")),
  ];
  return account() ?? showDialog(_("Choose a name"), content);
}

/**
 * A form for a new name, and under it a folded one for a token.
 * @param {(signedIn: Account) => void} done
 * @param {string} [action] The text of the button.
 */
export function signInForms(done, action = _("Continue")) {
  return element(
    "div",
    { class: "stack" },
    nameForm(done, action),
    element("details", {}, element("summary", {}, _("I have a token")), tokenForm(done)),
  );
}

/**
 * @param {(signedIn: Account) => void} done
 * @param {string} action
 */
export function nameForm(done, action) {
  const name = element("input", { name: "name", required: true, autocomplete: "nickname" });
  const problem = problemLine();
  return element(
    "form",
    { class: "stack", onsubmit: attempt(problem, async () => done(await registerAs(name.value))) },
    field(_("Your name"), name),
    problem,
    element("button", { class: "primary" }, action),
  );
}

/** @param {(signedIn: Account) => void} done */
export function tokenForm(done) {
  const token = element("input", {
    type: "password",
    required: true,
    autocomplete: "current-password",
  });
  const problem = problemLine();
  return element(
    "form",
    { class: "stack", onsubmit: attempt(problem, async () => done(await signInBy(token.value))) },
    field(_("Your token"), token),
    problem,
    element("button", {}, _("Sign in")),
  );
}

/** @param {string} name */
export async function registerAs(name) {
  try {
    return await register(name, registration);
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "invalid_argument")) throw error;
    throw new Problem(_("A name needs 1 to 40 visible characters."));
  }
}

/** @param {string} pasted */
async function signInBy(pasted) {
  const unknown = new Problem(
    _("The server doesn't know that token. Check that you copied all of it."),
  );
  // Anything else can't be sent in a header.
  if (!/^[!-~]{1,512}$/.test(pasted.trim())) throw unknown;
  try {
    return await signIn(pasted.trim());
  } catch (error) {
    throw isUnknownToken(error) ? unknown : error;
  }
}
