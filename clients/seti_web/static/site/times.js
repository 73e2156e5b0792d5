// Times in the visitor's own zone.

import { language } from "../common/language.js";

const format = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

/** @param {string | undefined} timestamp */
export function localTime(timestamp) {
  return timestamp ? format.format(new Date(timestamp)) : "";
}

/** @param {ParentNode} root */
export function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time")) time.textContent = localTime(time.dateTime);
}
