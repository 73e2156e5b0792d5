// Keeps a page's `data-live` part current, by fetching the page again.

import { pause, whenVisible } from "../common/delays.js";
import { redraw } from "../common/dom.js";

const INTERVAL_MS = 4000;

/** @param {(fetched: Element) => void} prepare Changes new content before it is shown. */
export async function keepLive(prepare) {
  const part = document.querySelector("[data-live]");
  while (part?.getAttribute("data-live") === "on") {
    await pause(INTERVAL_MS);
    await whenVisible();
    const fetched = (await fetchPage())?.querySelector("[data-live]");
    if (!fetched) continue;
    part.setAttribute("data-live", fetched.getAttribute("data-live") ?? "");
    prepare(fetched);
    if (!fetched.isEqualNode(part)) replace(part, fetched);
  }
}

/**
 * @param {Element} part
 * @param {Element} fetched
 */
function replace(part, fetched) {
  const tables = () => [...part.querySelectorAll(".listing")];
  const scrolled = tables().map((table) => table.scrollLeft);
  redraw(part, [...fetched.childNodes]);
  tables().forEach((table, index) => (table.scrollLeft = scrolled[index] ?? 0));
}

/**
 * This page as it is now, or null. Unlike DOMParser, XMLHttpRequest needs no markup as a string.
 * @returns {Promise<Document | null>}
 */
function fetchPage() {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("GET", location.href);
    request.responseType = "document";
    request.timeout = 5 * INTERVAL_MS;
    request.onloadend = () => resolve(request.responseXML);
    request.send();
  });
}
