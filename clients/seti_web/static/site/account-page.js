// The account's page: signing in and out, and the token that carries an account to another device.

import {
  account,
  forgetAccount,
  onAccountChange,
  replaceToken,
  signOut,
  token,
} from "../common/account.js";
import { call } from "../common/api.js";
import { confirmed } from "../common/dialog.js";
import { element, find, redraw } from "../common/dom.js";
import { explain, isUnknownToken } from "../common/errors.js";
import { attempt, field, problemLine } from "../common/forms.js";
import { _ } from "../common/language.js";
import { nameForm, tokenForm } from "../common/sign-in.js";

/** @import { Account } from "../common/account.js" */
/** @import { Child } from "../common/dom.js" */

const news = find("#news", HTMLElement);

function draw() {
  const player = account();
  redraw(find("#account", HTMLElement), player ? signedIn(player) : signedOut());
}

function signedOut() {
  const goHome = () => location.assign("/");
  return [
    panel(
      _("New here?"),
      _("A name is all you need. Other players will see it."),
      nameForm(goHome, _("Continue")),
    ),
    panel(
      _("I have a token"),
      _("Copy it from the account page on your other device, or use the one that you were given."),
      tokenForm(goHome),
    ),
  ];
}

/** @param {Account} player */
function signedIn(player) {
  const problem = problemLine();
  // The one form of the address that works for every name, even "..".
  const profile = `/players/?${new URLSearchParams({ name: player.name })}`;
  return [
    panel(
      player.name,
      _(
        "This browser is signed in. There is no password: the token below is the only key to your account.",
      ),
      element("p", {}, element("a", { href: profile }, _("Your rating and public games"))),
    ),
    panel(
      _("Play on another device"),
      _(
        "Open the account page there, and paste this token. Keep it secret, and keep a copy somewhere safe.",
      ),
      tokenBox(player.token),
    ),
    panel(
      _("Replace the token, or sign out"),
      _("Replace the token if someone else may have seen it."),
      [
        problem,
        element(
          "div",
          { class: "row" },
          element(
            "button",
            { onclick: attempt(problem, askToReplace), "data-key": "replace" },
            _("Replace the token"),
          ),
          element("button", { class: "danger", onclick: askToSignOut }, _("Sign out")),
        ),
      ],
    ),
  ];
}

/** @param {string} secret */
function tokenBox(secret) {
  const box = element("input", {
    class: "token",
    type: "password",
    readonly: true,
    autocomplete: "off",
  });
  box.value = secret;
  const copied = element("small", { class: "soft", role: "status" });
  const toggle = element("button", { onclick: () => show(box.type === "password") }, _("Show"));
  const show = (/** @type {boolean} */ shown) => {
    box.type = shown ? "text" : "password";
    toggle.textContent = shown ? _("Hide") : _("Show");
  };
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(secret);
      copied.textContent = _("Copied.");
    } catch {
      // There is no clipboard without HTTPS.
      show(true);
      box.select();
      copied.textContent = _("It is selected: copy it from the box.");
    }
  };
  return [
    field(_("Your token"), box),
    element(
      "div",
      { class: "row" },
      element("button", { class: "primary", onclick: copy }, _("Copy")),
      toggle,
      copied,
    ),
  ];
}

async function askToReplace() {
  const sure = await confirmed({
    title: _("Replace the token?"),
    text: _(
      "The old token stops working, so your other devices and your bots are signed out. Your games and rating stay.",
    ),
    action: _("Replace the token"),
  });
  if (!sure) return;
  await replaceToken();
  tell(_("You have a new token. Copy it to your other devices."));
}

async function askToSignOut() {
  const sure = await confirmed({
    title: _("Sign out?"),
    text: _(
      "Only your token can bring this account back. Without a copy of it, you lose your name, your rating and your unfinished games.",
    ),
    action: _("Sign out"),
    danger: true,
  });
  if (!sure) return;
  signOut();
  tell(_("You are signed out."));
}

/** @param {string} text */
function tell(text) {
  news.textContent = text;
  news.scrollIntoView({ block: "nearest" });
}

/**
 * @param {string} heading
 * @param {string} text
 * @param {Child} content
 */
function panel(heading, text, content) {
  return element(
    "section",
    { class: "panel stack" },
    element("h2", { class: "name" }, heading),
    element("p", { class: "soft" }, text),
    content,
  );
}

/** Nobody should carry off a token that no longer works. */
async function checkToken() {
  const checked = token();
  try {
    if (checked) await call("PlayerService/GetPlayer", {}, { token: checked });
  } catch (error) {
    if (isUnknownToken(error)) await forgetAccount(checked);
    if (!token() || token() === checked) tell(explain(error));
  }
}

draw();
onAccountChange(draw);
await checkToken();
