// The game's menu: its link, the preferences, and resigning.

import { account } from "../common/account.js";
import { confirmed, showDialog } from "../common/dialog.js";
import { element } from "../common/dom.js";
import { field } from "../common/forms.js";
import { _ } from "../common/language.js";
import { requireAccount } from "../common/sign-in.js";
import { checkbox } from "./preferences.js";

/** @param {(() => Promise<unknown>) | undefined} resign Absent for someone who is not playing. */
export async function showMenu(resign) {
  const next = await showDialog(_("Menu"), (close) => [
    resign && checkbox("sound", _("Play a sound at my turn")),
    resign && checkbox("ask", _("Ask me before a step that can't be undone")),
    shareLink(),
    element(
      "div",
      { class: "row end" },
      !account() && element("button", { onclick: () => close("sign in") }, _("Sign in")),
      resign && element("button", { class: "danger", onclick: () => close("resign") }, _("Resign")),
      element("button", { onclick: () => close() }, _("Close")),
    ),
  ]);
  if (next === "sign in") await requireAccount();
  if (next !== "resign") return;
  const text = _("You will rank last, and the others will play on without you.");
  if (await confirmed({ title: _("Resign the game?"), text, action: _("Resign"), danger: true })) {
    await resign?.();
  }
}

export function shareLink() {
  const link = location.origin + location.pathname;
  /** @type {HTMLInputElement} */
  const box = element("input", { value: link, readonly: true, onfocus: () => box.select() });
  const button = element("button", { "aria-live": "polite", onclick: copy }, _("Copy"));

  async function copy() {
    box.select();
    // Without HTTPS there is no clipboard, and the selected link is for the person to copy.
    if (!isSecureContext) return;
    await navigator.clipboard.writeText(link);
    button.textContent = _("Copied");
  }

  return element("div", { class: "share" }, field(_("Link to this game"), box), button);
}
