// Every method on one text.

import { html, nothing } from "lit-html";
import { countMethods, schema } from "#built";
import { ask } from "../engine/queries.js";
import { figure, whole } from "../format.js";
import { listed, settings, toggle, update } from "../state/state.js";
import { given } from "../state/texts.js";
import { locked, table } from "../widgets/common.js";
import { inForce } from "./controls.js";

const LABELS = Object.fromEntries(schema.find(({ name }) => name === "method")?.options ?? []);

/** @param {string[]} [only] */
export function methods(only) {
  const slow = listed("open").includes("slow");
  const names = only ?? [...countMethods, ...(slow ? ["neural", "blend"] : [])];
  const answers = names.map((method) =>
    ask("row", given(undefined, { settings: { ...settings(), method } }), `row ${method}`),
  );
  const costs = answers.map(
    ({ value }, i) => (names[i] === "stupid-backoff" ? null : value?.bits_per_char) ?? Infinity,
  );
  const [best, worst] = [Math.min(...costs), Math.max(...costs.filter(Number.isFinite))];
  const current = inForce().value?.method;
  const rows = answers.map(({ value, error, pending }, i) => {
    const method = names[i];
    const name = html`<th scope="row">
      <button
        class="plain"
        aria-pressed=${method === current}
        ?disabled=${locked("settings")}
        @click=${() => update({ method }, true)}
      >
        ${LABELS[method]}</button
      >${method === "stupid-backoff" ? "*" : ""}
    </th>`;
    if (!value)
      return html`<tr>
        ${name}
        <td colspan="6" class="hint">
          ${error ? "needs a training text, or other settings" : "…"}
        </td>
      </tr>`;
    return html`<tr
      data-method=${method}
      aria-busy=${pending}
      class=${costs[i] === best && best < Infinity ? "marked" : ""}
    >
      ${name}
      <td data-value=${value.bits_per_char}>${figure(value.bits_per_char, 3)}</td>
      <td class="pair">
        ${costs[i] < Infinity ? html`<i class=${costs[i] === best ? "accent" : "muted"} .style=${`width: ${(100 * costs[i]) / (worst || 1)}%`}></i>` : nothing}
      </td>
      <td>${figure(value.bits, 1)}</td>
      <td>${figure(value.perplexity)}</td>
      <td>${whole(value.zeros)}</td>
      <td>${value.bytes === null ? "none" : whole(value.bytes)}</td>
    </tr>`;
  });
  const head = [
    "Method",
    "Bits a character",
    html`<span class="unseen">Bar</span>`,
    "Token bits",
    "Perplexity",
    "Zeros",
    "Coded bytes",
  ];
  return html`${table("All methods", head, rows, "methods")}
  ${
    only
      ? nothing
      : html`<p class="row quiet">
          * Not a distribution, so its figures are not true costs. Choose a method’s name to make it
          model A.
          ${slow ? nothing : html`<button @click=${() => toggle("open", "slow", true)}>Add the neural model and blend</button>`}
        </p>`
  }`;
}
