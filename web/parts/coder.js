// The arithmetic coder, one token at a time, in either direction.

import { html, nothing } from "lit-html";
import { ask } from "../engine/queries.js";
import { figure, named, visible, whole } from "../format.js";
import { state, update } from "../state/state.js";
import { given } from "../state/texts.js";
import { answered, segments } from "../widgets/common.js";

/** @typedef {import("../results.js").Narrowing} Narrowing */

const ROWS = 3;

export const coder = () => answered(ask("trace", given()), drawn);

/** @param {import("../results.js").Results["trace"]} trace */
function drawn({ steps, code, count }) {
  if (!steps.length) return html`<p class="quiet">There are no tokens to code.</p>`;
  const decoding = state.params.coder === "decode" && code !== null;
  const wanted =
    Number.parseInt(state.params.narrowing, 10) ||
    (code === null ? steps.length : Math.min(ROWS, steps.length));
  const at = Math.max(1, Math.min(wanted, steps.length));
  const shown = steps.slice(Math.max(at - ROWS, 0), at);
  const step = steps[at - 1];
  const settled = steps[at - 2]?.settled ?? "";
  /** @param {number} to */
  const move = (to) => () => update({ narrowing: String(to) });
  return html`<div class="row">
      ${
        code === null
          ? nothing
          : segments(
              "Direction",
              "coder",
              [
                ["encode", "Encode"],
                ["decode", "Decode"],
              ],
              decoding ? "decode" : "encode",
            )
      }
      <button ?disabled=${at === 1} @click=${move(at - 1)}>Back</button>
      <button ?disabled=${at === steps.length} @click=${move(at + 1)}>Next token</button>
      <span class="hint"
        >Token ${at} of
        ${count > steps.length && code !== null ? `the first ${steps.length}` : whole(count)}</span
      >
    </div>
    <div class="narrowings">
      ${shown.map((one, i) => interval(one, decoding, i < shown.length - 1))}
    </div>
    <p class="headline" aria-live="polite">${story(step, decoding)}</p>
    <dl class="ledger">
      <dt>Interval</dt>
      <dd data-testid="interval">
        ${step.bits === null ? "empty" : `[${step.interval.join(", ")})`}
      </dd>
      ${
        decoding
          ? html`<dt>Number received</dt>
              <dd>0.<b>${step.settled}</b>${code.slice(step.settled.length)}</dd>
              <dt>Decoded</dt>
              <dd dir="auto">
                ${steps
                  .slice(0, at)
                  .map(({ chosen }) => visible(chosen.text))
                  .join(" ")}
              </dd>`
          : html`<dt>Bits out</dt>
              <dd data-testid="settled">
                0.${settled}<b>${step.settled.slice(settled.length)}</b>${
                  at === steps.length && code
                    ? html`<span class="hint">${code.slice(step.settled.length)} to finish</span>`
                    : "…"
                }
              </dd>`
      }
    </dl>`;
}

/** @param {Narrowing} step @param {boolean} decoding */
function story({ chosen, bits }, decoding) {
  const word = html`“<bdi>${visible(chosen.text)}</bdi>”`;
  if (bits === null)
    return html`${word} has a slice of no width. No number lies inside it, so coding stops here.`;
  if (decoding)
    return html`The number falls in the slice of ${word}, so that was the token. Zoom in, and look
    again.`;
  const places = Math.min(Math.ceil(bits / Math.log2(10)) + 2, 15); // enough to tell the ends apart
  return html`${word} owns the slice from ${figure(chosen.low, places)} to
  ${figure(chosen.high, places)}. Keeping only that costs ${figure(bits)} bits. A bit comes out once
  both ends of the interval agree on it.`;
}

/** @param {Narrowing} step @param {boolean} decoding @param {boolean} zoomed */
function interval({ chosen, others, target, bits }, decoding, zoomed) {
  /** @param {import("../results.js").Slice} slice @param {string} kind @param {string} text */
  const part = ({ low, high }, kind, text) =>
    html`<span class=${kind} .style=${`left: ${100 * low}%; width: ${100 * (high - low)}%`}
      >${high - low > 0.04 ? text : ""}</span
    >`;
  const middle = Math.min(Math.max(50 * (chosen.low + chosen.high), 6), 94);
  return html`<div class="interval" role="img" aria-label="The slice of ${chosen.text}">
      <b class=${bits === null ? "none" : ""} .style=${`left: ${middle}%`}
        >${visible(chosen.text)}</b
      >
      <div>
        ${others.map((slice) => part(slice, "", named(slice)))}${part(chosen, bits === null ? "none" : "chosen", "")}
        ${decoding ? html`<i .style=${`left: ${100 * (target ?? 0)}%`}></i>` : nothing}
      </div>
    </div>
    ${zoomed ? html`<svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true"><polygon points="${chosen.low},0 ${chosen.high},0 1,1 0,1" /></svg>` : nothing}`;
}
