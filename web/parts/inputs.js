// The boxes of text: typed, pasted, opened, dropped, or chosen from the samples.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { example, samples } from "#built";
import { SPAM } from "../lesson/steps.js";
import { LONGEST_IN_ADDRESS } from "../state/address.js";
import { state, tell, update } from "../state/state.js";
import { allow, filling, LARGEST_TEXT, readText, source, TOO_LONG } from "../state/texts.js";
import { entered, fileButton, locked, shows } from "../widgets/common.js";
import "../widgets/text-box.js";

/** @type {Record<string, { label: string, texts: Record<string, string> }>} */
const TINY = {
  train: { label: "The cat on the mat", texts: example },
  labelled: { label: "Spam, to check by hand", texts: SPAM },
};

/** To an embed, a classifier's labelled texts are its training text. @param {string} name */
const role = (name) => (name === "labelled" ? "train" : name);

export const inputs = () =>
  html`<div class="inputs">
    ${box("train", "Training text", "What the model learns from. If this is empty, it learns as it reads.")}
    ${box("text", "Your text", "What the model has to pay for.")}
  </div>`;

/** @param {string} name @param {string} label @param {string} placeholder */
export function box(name, label, placeholder) {
  const found = source(name);
  if (!shows(role(name))) return trouble(found);
  /** @param {DragEvent} event */
  const drop = (event) => {
    const file = event.dataTransfer?.files[0];
    if (file && !locked(role(name))) openFile(name, file);
  };
  /** @param {CustomEvent<string>} event */
  const edited = ({ detail }) => update(holding(name, detail));
  return html`<div class="box" @drop=${drop}>
    <div class="box-head">
      <label for=${name}>${label}</label>
      ${locked(role(name)) ? nothing : html`${sampleMenu(name)}${fileButton("Open file", (file) => openFile(name, file), `Open file (${name})`)}`}
    </div>
    <text-box .text=${found.text ?? ""} @edited=${edited}>
      <textarea
        id=${name}
        dir="auto"
        rows="4"
        spellcheck="false"
        autocapitalize="off"
        ?readonly=${locked(role(name))}
        placeholder=${found.text === undefined ? "Loading…" : placeholder}
      ></textarea
      ><small></small>
    </text-box>
    ${remarks(name)}${trouble(found)}
  </div>`;
}

/** @param {string} name */
function remarks(name) {
  const sample = samples.find((other) => other.name === state.params[`${name}-sample`]);
  if (sample && name in TINY) return html`<small>${sample.credit}</small>`;
  if (name === "train" && state.params.arpa)
    return html`<small>This is read as an ARPA model.</small>`;
  const long = state.params[name]?.length > LONGEST_IN_ADDRESS;
  return long
    ? html`<small>This text is too long for the address, and stays out of it. Use Share.</small>`
    : nothing;
}

/** @param {import("../state/texts.js").Source} found */
function trouble({ error, retry, consent }) {
  if (consent) {
    return html`<p class="notice" role="alert" data-fault>
      This link takes a text from <b>${consent}</b>, which will see that you asked for it.
      <button class="primary" @click=${() => allow(consent)}>Load it</button>
    </p>`;
  }
  const again = retry ? html`<button @click=${retry}>Retry</button>` : nothing;
  return error
    ? html`<p class="notice bad" role="alert" data-fault>${error} ${again}</p>`
    : nothing;
}

/** @param {string} name */
function sampleMenu(name) {
  if (!(name in TINY)) return nothing;
  const offered = samples.filter((sample) => sample.texts.includes(name));
  const chosen =
    state.params[`${name}-sample`] ?? (state.params[name] === TINY[name].texts[name] ? "tiny" : "");
  const options = [
    ["tiny", TINY[name].label],
    ...offered.map((sample) => [sample.name, sample.label]),
  ];
  return html`<select
    aria-label="Sample"
    @change=${(/** @type {Event} */ event) => chooseSample(name, entered(event))}
  >
    <option value="" disabled .selected=${live(chosen === "")}>Choose a sample</option>
    ${options.map(([value, text]) => html`<option value=${value} .selected=${live(chosen === value)}>${text}</option>`)}
  </select>`;
}

/** A sample fills the other boxes too, unless they hold something of the reader's own.
 * @param {string} name @param {string} chosen */
function chooseSample(name, chosen) {
  const { texts } = TINY[name];
  const changes = { word: undefined, from: undefined, arpa: undefined, prior: undefined };
  for (const other of name === "train" ? [name, "text"] : [name, "text", "tests"]) {
    if (other !== name && state.params[other] && state.params[other] !== texts[other]) continue;
    Object.assign(
      changes,
      chosen === "tiny" ? filling(other, "", texts[other]) : filling(other, "-sample", chosen),
    );
  }
  update(changes, true);
}

/** The changes that put a text in a box. A training text may turn out to be an ARPA model.
 * @param {string} name @param {string} text */
export function holding(name, text) {
  const arpa = /^\\data\\\s+ngram\s+1\s*=/im.test(text.slice(0, 100_000)) ? "on" : undefined;
  return {
    ...filling(name, "", text),
    word: undefined,
    from: undefined,
    ...(name === "train" && { arpa }),
  };
}

/** @param {string} name @param {File} file */
export async function openFile(name, file) {
  try {
    if (file.size > LARGEST_TEXT) throw new Error(`${file.name} ${TOO_LONG}`);
    const zipped = file.name.toLowerCase().endsWith(".gz");
    const stream = zipped
      ? file.stream().pipeThrough(new DecompressionStream("gzip"))
      : file.stream();
    const text = await readText(stream, file.name);
    await new Promise((done) => setTimeout(done)); // decoding and drawing are each a long task
    update(holding(name, text), true);
  } catch (error) {
    tell(/** @type {Error} */ (error).message, true);
  }
}
