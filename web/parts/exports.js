// Taking the work elsewhere: as tables, as an ARPA model, or as code.

import { html, nothing } from "lit-html";
import { ask, run } from "../engine/queries.js";
import { state, tell, update } from "../state/state.js";
import { given } from "../state/texts.js";
import { answered, copy, fileButton, save } from "../widgets/common.js";
import { openFile } from "./inputs.js";

/** @param {string} format @param {string} name */
const download = (format, name) => () =>
  run("export", given(undefined, { format }), ({ text, notes }) => {
    // Without the mark, Excel takes a CSV file for the system's own encoding.
    save(name, format === "csv" ? `\ufeff${text}` : text);
    tell(notes.join(" "));
  });

/** @param {string} title @param {string} code @param {string} what */
const snippet = (title, code, what) =>
  html`<div>
    <p class="row"><button @click=${() => copy(code, what)}>${title}</button></p>
    <pre>${code}</pre>
  </div>`;

export const exports = () =>
  html`<p class="row">
      <button @click=${download("csv", "tokens.csv")}>Download CSV</button>
      <button @click=${download("json", "tokens.json")}>Download JSON</button>
      <button @click=${download("arpa", "model.arpa")}>Download ARPA</button>
      ${fileButton("Import ARPA", (file) => openFile("train", file))}
      ${state.params.arpa ? html`<button @click=${() => update({ arpa: undefined }, true)}>Read it as plain text</button>` : nothing}
    </p>
    ${answered(
      ask("snippets", given()),
      ({ python, command }) =>
        html`<div class="columns">
          ${snippet("Copy as Python", python, "The code")}${snippet("Copy as command", command, "The command")}
        </div>`,
    )}`;
