// What a person can turn off, on this device. Each is on at first.

import { element } from "../common/dom.js";

/** @typedef {"sound" | "ask"} Preference */

/** @param {Preference} name */
export function isOn(name) {
  return localStorage.getItem(`seti.${name}`) !== "off";
}

/**
 * @param {Preference} name
 * @param {string} label
 */
export function checkbox(name, label) {
  /** @type {HTMLInputElement} */
  const box = element("input", {
    type: "checkbox",
    checked: isOn(name),
    onchange: () => localStorage.setItem(`seti.${name}`, box.checked ? "on" : "off"),
  });
  return element("label", { class: "preference" }, box, label);
}
