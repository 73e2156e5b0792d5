// The page's language. English is the source text, so a message that has no translation is English.

/** The language's code, such as "th". */
export const language = document.documentElement.lang || "en";

// The entry "" says which of a message's forms each plural category takes.
const { "": forms = {}, ...translations } = await load(document.getElementById("messages"));
/** @type {Map<string, string | string[]>} */
const messages = new Map(Object.entries(translations));
const plurals = new Intl.PluralRules(language);

/** @typedef {Record<string, string | number>} Values */

/**
 * A message, with its `{name}` places filled in.
 * @param {string} message
 * @param {Values} [values]
 */
export function _(message, values = {}) {
  return filled(translation(message) ?? message, values);
}

/**
 * A message whose English has several meanings.
 * @param {string} context
 * @param {string} message
 * @param {Values} [values]
 */
export function pgettext(context, message, values = {}) {
  return filled(translation(`${context}\u0004${message}`) ?? message, values);
}

/**
 * A message about a number, which fills `{count}`.
 * @param {string} singular
 * @param {string} plural
 * @param {number} count
 * @param {Values} [values]
 */
export function ngettext(singular, plural, count, values = {}) {
  const translated = translation(singular, forms[plurals.select(count)]);
  return filled(translated ?? (count === 1 ? singular : plural), { count, ...values });
}

/**
 * @param {string} key
 * @param {number} [form]
 */
function translation(key, form = 0) {
  const found = messages.get(key);
  return Array.isArray(found) ? found[form] : found;
}

/**
 * @param {string} text
 * @param {Values} values
 */
function filled(text, values) {
  return text.replace(/\{(\w+)\}/g, (place, name) => String(values[name] ?? place));
}

/**
 * The site links to its messages, and a self-contained page holds them.
 * @param {HTMLElement | null} source
 */
async function load(source) {
  if (source instanceof HTMLLinkElement) return (await fetch(source.href)).json();
  return JSON.parse(source?.textContent ?? "{}");
}
