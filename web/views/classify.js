// Which class's model compresses the text best.

import { html, nothing } from "lit-html";
import { ask, run } from "../engine/queries.js";
import { chance, counted, figure, visible, whole } from "../format.js";
import { cleared, controls } from "../parts/controls.js";
import { box } from "../parts/inputs.js";
import { settings, state, tell, update } from "../state/state.js";
import { given } from "../state/texts.js";
import { bars, key } from "../widgets/bars.js";
import {
  answered,
  disclosure,
  fixButton,
  locked,
  notes,
  shows,
  table,
  textField,
} from "../widgets/common.js";
import { tokenText } from "../widgets/token-text.js";

/** @typedef {import("../results.js").Verdict} Verdict */

/** The likeliest classes each have a colour, and the others share one. */
const COLOURS = 4;
/** @param {number | null} place */
const colour = (place) => `class-${Math.min(place ?? COLOURS, COLOURS)}`;

/** @param {string[]} boxes */
function request(boxes) {
  const { prior = "data", "label-column": label = "", "text-column": text = "" } = state.params;
  return given(["labelled", ...boxes], { prior, "label-column": label, "text-column": text });
}

export const classified = () => ask("classify", request(["text"]));

export const classify = () =>
  html`${classifier()}${
    shows("extras")
      ? html`<div class="extras">
          ${disclosure("test", "Test and tune", "Accuracy, the confusion table and the mistakes", testing)}
          ${disclosure("data", "Priors and columns", "What is believed beforehand, and how the table is read", data)}
        </div>`
      : nothing
  }`;

export function classifier() {
  const answer = classified();
  const values = answer.value?.settings;
  const chosen = Object.entries(values ?? {}).filter(([name]) =>
    ["tokens", "method", "order"].includes(name),
  );
  const keep = { ...Object.fromEntries(chosen), ...settings() };
  const automatic = html`<button
    class="plain"
    ?disabled=${locked("settings")}
    @click=${() => update(cleared([]), true)}
  >
    Choose for me
  </button>`;
  const extra = Object.keys(settings()).length ? automatic : nothing;
  return html`<div class="inputs">
      ${box("labelled", "Labelled texts", "One to a line: a label, a comma or tab, and a text. CSV, TSV and JSON Lines files work too.")}
      ${box("text", "Your text", "The text to classify.")}
    </div>
    ${controls({ values, keep, sighted: ["tokens", "background"], extra })}
    <section class="card stage" aria-label="The verdict">${answered(answer, verdict)}</section>`;
}

/** @param {HTMLElement} token @param {number} i @param {Verdict} result */
function paint(token, i, { evidence }) {
  const { favours, margin, place } = evidence[i];
  token.className =
    favours === null ? "" : `${colour(place)}${(margin ?? Infinity) < 1 ? " slight" : ""}`;
  token.dataset.favours = favours ?? "";
  token.dataset.figure =
    favours === null ? "no side" : `${favours.slice(0, 12)}\n+${figure(margin, 1)}`;
}

/** @param {Verdict} result */
function verdict(result) {
  const { label, classes, evidence, unknown, count } = result;
  const word = Number.parseInt(state.params.word, 10);
  const noted = Math.max(
    evidence.findIndex((token) => token.note),
    0,
  );
  const position =
    word in evidence ? word : (classes.find(({ veto }) => veto)?.veto?.position ?? noted);
  const vetoes = classes.filter(({ veto }) => veto);
  const listed = classes.slice(0, 8);
  return html`<h2 data-testid="label" data-value=${label ?? ""}>
      ${label === null ? "There is no answer" : html`This is <bdi>${label}</bdi>`}
    </h2>
    ${count || !unknown ? tokenText(result, paint, position) : nothing}
    ${key([...classes.slice(0, COLOURS).map((one, i) => /** @type {[string, string]} */ ([colour(i), `favours ${one.label}`])), ...(classes.length > COLOURS ? [/** @type {[string, string]} */ ([colour(null), "another class"])] : [])])}
    ${
      vetoes.length
        ? html`<div class="callout">
            <div>
              ${vetoes.slice(0, 4).map((one) => html`<p><b>${one.label}</b> is ruled out: ${one.veto?.reason}.</p>`)}
            </div>
            ${fixButton({ label: "Fix it with absolute discounting", settings: { method: "absolute", background: "own" } })}
          </div>`
        : nothing
    }
    <div class="columns">
      <div>
        <h3>Posterior, and bits with the prior</h3>
        ${bars(
          listed.map((one, i) => ({
            label: one.label,
            parts: [[one.posterior, colour(i)]],
            figure: html`<span data-posterior=${one.posterior}>${chance(one.posterior)}</span>
              <span class="hint">${figure(one.bits, 1)} bits</span>`,
            marked: one.label === label,
          })),
          1,
        )}
      </div>
      ${position in evidence ? testimony(evidence[position], listed) : nothing}
    </div>
    ${notes([
      ...(result.class_count > listed.length
        ? [`The likeliest ${listed.length} of ${whole(result.class_count)} classes are shown.`]
        : []),
      ...(count > evidence.length
        ? [`The first ${whole(evidence.length)} of ${whole(count)} tokens are shown. All count.`]
        : []),
      ...(unknown ? [`${counted(unknown, "token")} that no class has seen.`] : []),
      ...result.notes,
    ])}`;
}

/** @param {Verdict["evidence"][0]} token @param {Verdict["classes"]} classes */
const testimony = ({ text, bits, note }, classes) =>
  html`<div>
    <h3>What “<bdi>${visible(text)}</bdi>” costs in each class, in bits</h3>
    ${bars(classes.map((one, i) => ({ label: one.label, parts: [[bits[i] ?? 0, colour(i)]], figure: figure(bits[i]) })))}
    ${note ? html`<p class="quiet">${note}</p>` : nothing}
  </div>`;

const data = () =>
  html`<p class="row">
      ${textField("Prior", "prior", "data")}${textField("Label column", "label-column", "found by itself")}${textField("Text column", "text-column", "found by itself")}
    </p>
    <p class="quiet">
      The prior is <b>data</b> (each class’s share of the texts), <b>equal</b>, or given as
      <b>spam=0.1</b>. A column is a heading, or a number from 1.
    </p>`;

function testing() {
  const tune = () =>
    run("tune_classifier", request([]), ({ settings: found, note }) => {
      update(found, true);
      tell(`Tuned on every fifth labelled text. ${note}`);
    });
  const tests = request(["tests"]);
  return html`<div class="inputs">
      ${box("tests", "Test texts", "Labelled like the others, and not among them.")}
    </div>
    <p class="row">
      <button class="primary" ?disabled=${locked("settings")} @click=${tune}>Tune</button>
      <span class="hint">Holds out some of the labelled texts. It never looks at the tests.</span>
    </p>
    ${tests?.tests === "" ? nothing : answered(ask("evaluate", tests), report)}`;
}

/** @param {import("../results.js").Results["evaluate"]} result */
function report({
  count,
  errors,
  percent,
  labels,
  class_count: classes,
  confusion,
  mistakes,
  notes: remarks,
}) {
  const rows = confusion.map(
    (row, i) =>
      html`<tr>
        <th scope="row">${labels[i]}</th>
        ${row.map((n, j) => html`<td class=${n ? (i === j ? "class-0" : "class-1") : "nil"}>${n}</td>`)}
      </tr>`,
  );
  return html`<p class="headline">
      <b>${figure(percent, 1)}%</b> right:
      <span data-testid="errors" data-value=${errors}>${counted(errors, "error")}</span> in
      ${whole(count)}.
    </p>
    ${table("Confusion table", ["true ↓ predicted →", ...labels], rows, "heat-map narrow")}
    ${
      mistakes.length
        ? html`<h3>The ${errors > mistakes.length ? `first ${mistakes.length}` : ""} mistakes</h3>
            ${table(
              "Mistakes",
              ["True", "Predicted", "Text"],
              mistakes.map(
                (m) =>
                  html`<tr>
                    <th scope="row">${m.label}</th>
                    <td>${m.predicted ?? "no answer"}</td>
                    <td dir="auto">${m.text.replace(/^(.{200}).+/su, "$1…")}</td>
                  </tr>`,
              ),
              "wordy",
            )}`
        : nothing
    }
    ${notes([...(classes > labels.length ? [`The first ${labels.length} of ${whole(classes)} classes are shown.`] : []), ...remarks])}`;
}
