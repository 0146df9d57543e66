// What the page is doing: loading Python, working, waiting, or in trouble.

import { html, nothing } from "lit-html";
import { engine, start } from "../engine/engine.js";
import { isSlow, jobs, pause, paused, resume } from "../engine/queries.js";
import { state, tell } from "../state/state.js";

/** @param {string} label @param {number} done */
const meter = (label, done) =>
  html`<label class="field"
    ><span>${label}</span><progress max="1" value=${done}></progress
  ></label>`;

export function status() {
  const waiting = jobs().filter((job) => job.pending);
  if (engine.status === "failed") {
    return html`<p class="notice bad" role="alert">
      ${engine.failure} Your text is safe. <button @click=${start}>Retry</button>
    </p>`;
  }
  if (paused.reason && waiting.length) {
    return html`<p class="notice" role="alert">
      ${paused.reason} <button @click=${resume}>Run it</button>
    </p>`;
  }
  if (engine.status === "loading") {
    return html`<div class="toast">
      ${meter(engine.loaded < 1 ? "Loading Python" : "Starting Python", engine.loaded)}
    </div>`;
  }
  const slow = waiting.find((job) => job.progress && isSlow(job));
  if (!slow?.progress) return nothing;
  return html`<div class="toast">
    ${meter(slow.progress.stage, slow.progress.done)}
    <button @click=${() => pause("The work was cancelled, so what is shown may be out of date.")}>
      Cancel
    </button>
  </div>`;
}

export function notice() {
  const { text, bad } = state.notice;
  return html`<div role="status">
    ${
      text && !state.sharing
        ? html`<p class="toast message ${bad ? "bad" : ""}">
            ${text} <button @click=${() => tell("")}>Dismiss</button>
          </p>`
        : nothing
    }
  </div>`;
}
