// The settings' controls, made from the core's schema.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { schema } from "#built";
import { ask } from "../engine/queries.js";
import { counted } from "../format.js";
import { listed, settings, state, toggle, update } from "../state/state.js";
import { given } from "../state/texts.js";
import { entered, locked, segments, shows } from "../widgets/common.js";

/** @typedef {import("#built").Setting} Setting */
/** @typedef {Record<string, string>} Params */
/**
 * @typedef {object} Panel
 * @property {Params} values The settings in force.
 * @property {string} [prefix] Makes the controls the rival model's.
 * @property {Params} [keep] Settings that the core chose, which any change makes the reader's own.
 */

const BY_NAME = Object.fromEntries(schema.map((setting) => [setting.name, setting]));
const GRAMS = ["unigram", "bigram", "trigram"];
/** The settings that stand in sight with a slider, and its stops. @type {Record<string, number[]>} */
const STOPS = {
  k: [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 1, 2, 5],
  discount: Array.from({ length: 20 }, (_, i) => (i + 1) / 20),
  alpha: Array.from({ length: 10 }, (_, i) => (i + 1) / 10),
  merges: [0, 30, 100, 300, 500, 1000, 2000, 4000, 8000],
};
/** What is shown until the core has answered, or while it refuses the settings. */
const BASICS = Object.fromEntries(
  ["preset", "method", "order", "tokens"].map((name) => [name, BY_NAME[name].initial]),
);

/** The settings in force, as the core has them. */
export const inForce = () => ask("settings", given(["train"]));

/** @param {{ values?: Params, keep?: Params, sighted?: string[], extra?: unknown }} options */
export function controls(options = { values: inForce().value }) {
  if (!shows("settings")) return nothing;
  const { values = { ...BASICS, ...settings() }, keep, sighted = [], extra } = options;
  const open = listed("open").includes("settings");
  const main = ["method", "order", ...Object.keys(STOPS), ...sighted];
  const rest = schema.filter(
    ({ name }) => name in values && (name === "order" || !main.includes(name)),
  );
  const more = html`<button
    class="plain more"
    aria-expanded=${open}
    @click=${() => toggle("open", "settings", !open)}
  >
    More settings
  </button>`;
  return html`<div class="controls">
      ${main.filter((name) => name in values).map((name) => control(name, { values, keep }))}
      ${extra}${shows("more") ? more : nothing}
    </div>
    ${open && shows("more") ? drawer(rest, { values, keep }) : nothing}`;
}

/** @param {Setting[]} rest @param {Panel} panel */
const drawer = (rest, panel) =>
  html`<div class="settings">
    ${rest.map((setting) => html`<div>${field(setting, panel)}<small>${setting.help}</small></div>`)}
    <div>
      <button ?disabled=${locked("settings")} @click=${() => update(cleared([]), true)}>
        Reset all to the defaults
      </button>
    </div>
  </div>`;

/** One of the controls that are always in sight. @param {string} name @param {Panel} panel */
export function control(name, panel) {
  const value = state.params[(panel.prefix ?? "") + name] || panel.values[name];
  if (name === "order") return orderControl(value, panel);
  if (!(name in STOPS)) return field(BY_NAME[name], panel);
  const stops = STOPS[name];
  const nearest = Math.max(
    stops.findLastIndex((stop) => stop <= Number(value)),
    0,
  );
  /** @param {Event} event */
  const slide = (event) => change(panel, name, String(stops[Number(entered(event))]));
  return html`<span class="field"
    >${field(BY_NAME[name], panel)}
    <input
      type="range"
      aria-label="${BY_NAME[name].label} slider${whose(panel)}"
      aria-valuetext=${value}
      min="0"
      max=${stops.length - 1}
      .value=${live(String(nearest))}
      ?disabled=${locked("settings")}
      @input=${slide}
  /></span>`;
}

/** @param {string} order @param {Panel} panel */
function orderControl(order, panel) {
  const n = Number(order);
  const options = [...new Set(["1", "2", "3", "4", "5", ...(n > 5 && n < 100 ? [order] : [])])];
  const context = n > 1 ? `${counted(n - 1, "token")} of context` : "no context";
  const choose = (/** @type {string} */ value) => change(panel, "order", value);
  const how = { choose, disabled: locked("settings"), name: `Order${whose(panel)}` };
  const hint =
    n >= 1 && !panel.prefix
      ? html`<span class="hint">${GRAMS[n - 1] ?? `${n}-gram`} (${context})</span>`
      : nothing;
  return html`${segments(
    "Order",
    `${panel.prefix ?? ""}order`,
    options.map((o) => [o, o]),
    order,
    how,
  )}${hint}`;
}

/** @param {Setting} setting @param {Panel} panel */
function field(setting, panel) {
  const key = (panel.prefix ?? "") + setting.name;
  const own = state.params[key];
  const value = panel.values[setting.name];
  const disabled = locked("settings");
  const changed = (/** @type {Event} */ event) => change(panel, setting.name, entered(event));
  const label = html`<label for=${key}
    >${setting.label}<span class="unseen">${whose(panel)}</span></label
  >`;
  if (setting.kind === "switch") {
    const on = own === "on" || (own !== "off" && value === "on");
    const flip = () => change(panel, setting.name, on ? "off" : "on");
    return html`<span class="field"
      ><input
        id=${key}
        type="checkbox"
        .checked=${live(on)}
        ?disabled=${disabled}
        @change=${flip}
      />${label}</span
    >`;
  }
  if (setting.kind === "choice") {
    const chosen = setting.options.some(([option]) => option === own) ? own : value;
    return html`<span class="field"
      >${label}<select id=${key} ?disabled=${disabled} @change=${changed}>
        ${setting.options.map(([option, text]) => html`<option value=${option} .selected=${live(option === chosen)}>${text}</option>`)}
      </select></span
    >`;
  }
  return html`<span class="field"
    >${label}<input
      id=${key}
      type="text"
      class=${setting.kind}
      autocomplete="off"
      .value=${live(own ?? value)}
      ?disabled=${disabled}
      @input=${changed}
  /></span>`;
}

/** @param {Panel} panel */
const whose = ({ prefix }) => (prefix ? " of B" : "");

/** A change also removes the settings that it outdates.
 * @param {Panel} panel @param {string} name @param {string} value */
function change({ prefix = "", keep }, name, value) {
  /** @type {Record<string, import("../state/state.js").Changes>} */
  const outdated = {
    preset: cleared(value === "bayes" ? [] : ["method", "order"]),
    order: { [`${prefix}lambdas`]: undefined },
    method: prefix ? {} : { adaptive: undefined, steps: undefined },
  };
  update({ ...keep, ...outdated[name], [prefix + name]: value });
}

/** The changes that remove every setting but these. @param {string[]} kept */
export const cleared = (kept) =>
  Object.fromEntries(
    Object.keys(settings()).flatMap((key) => (kept.includes(key) ? [] : [[key, undefined]])),
  );
