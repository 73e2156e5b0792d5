// What the frame does on every page: it names the player, shows local times, and keeps lists live.

import { account, onAccountChange } from "../common/account.js";
import { find } from "../common/dom.js";
import { _ } from "../common/language.js";
import { keepLive } from "./live.js";
import { showLocalTimes } from "./times.js";

function showName() {
  find("#account-name", HTMLElement).textContent = account()?.name ?? _("Sign in");
}

showName();
onAccountChange(showName);
keepLive(showLocalTimes);
showLocalTimes(document);
