// Two models word by word, all the methods in a table, and curves of cost.

import { html, nothing } from "lit-html";
import { ask, run } from "../engine/queries.js";
import { figure, visible, whole } from "../format.js";
import { control, controls, inForce } from "../parts/controls.js";
import { inputs } from "../parts/inputs.js";
import { methods } from "../parts/methods.js";
import { paramsWhere, state, tell, update } from "../state/state.js";
import { given } from "../state/texts.js";
import { chart } from "../widgets/chart.js";
import { answered, card, disclosure, locked, segments, shows, table } from "../widgets/common.js";
import { pager, tokenText } from "../widgets/token-text.js";

/** @typedef {import("../results.js").Results["pair"]} Pair */
/** @typedef {NonNullable<Pair["words"]>} Words */

/** @type {Record<string, import("../widgets/chart.js").Axis>} */
const AXES = {
  k: { label: "k", log: true },
  discount: { label: "discount" },
  order: { label: "order", whole: true },
  amount: { label: "training tokens", log: true },
};

/** Model B is model A but for the settings that it is given. */
export function paired() {
  const own = Object.entries(paramsWhere((key, value) => key.startsWith("b-") && value !== ""));
  const method =
    (state.params.method ?? "").endsWith("kneser-ney") || !state.params.method
      ? "laplace"
      : "kneser-ney";
  const rival = { method, ...Object.fromEntries(own.map(([key, value]) => [key.slice(2), value])) };
  return ask("pair", given(undefined, { rival, from: state.params.from }));
}

export function compare() {
  const own = controls();
  const pair = paired();
  const rival = pair.value?.rival ?? { method: "kneser-ney", order: "3" };
  const names = ["method", "order", "k", "discount", "tokens"].filter((name) => name in rival);
  return html`${inputs()}
    ${
      shows("settings")
        ? html`<div class="rivals">
            <b>A</b>
            <div>${own}</div>
            <b>B</b>
            <div class="controls">
              ${names.map((name) => control(name, { values: rival, prefix: "b-" }))}
            </div>
          </div>`
        : nothing
    }
    <section class="card stage" aria-label="A against B">${answered(pair, sideBySide)}</section>
    ${
      shows("extras")
        ? html`${card("Every method", methods())}
            <div class="extras">
              ${disclosure("curves", "Curves and tuning", "Cost against a parameter, the order and the amount of text", curves)}
            </div>`
        : nothing
    }`;
}

/** @param {number | null} difference @param {number} lean */
const signed = (difference, lean) =>
  difference === null
    ? `${lean > 3 ? "+" : "−"}∞`
    : `${difference > 0 ? "+" : ""}${figure(difference)}`;

/** @param {HTMLElement} token @param {number} i @param {Words} words */
function paint(token, i, { a, b, differences, lean }) {
  token.className = `lean-${lean[i]}`;
  token.dataset.figure = `A ${figure(a[i])}\nB ${figure(b[i])}\n${signed(differences[i], lean[i])}`;
  token.dataset.difference = String(differences[i] ?? (lean[i] > 3 ? Infinity : -Infinity));
}

/** @param {Pair} pair */
function sideBySide({ a, b, words }) {
  const rows = Object.entries({ A: a, B: b }).map(
    ([name, totals]) =>
      html`<tr>
        <th scope="row">${name}</th>
        <td>${figure(totals.bits_per_char, 3)}</td>
        <td>${figure(totals.bits)}</td>
        <td>${figure(totals.spelling_bits)}</td>
        <td>${figure(totals.perplexity)}</td>
        <td>${whole(totals.unknown)}</td>
        <td>${whole(totals.zeros)}</td>
      </tr>`,
  );
  return html`${words ? wordByWord(words) : html`<p class="quiet">A and B cut the text differently, so only bits a character can be compared.</p>`}
  ${table("Totals of A and B", ["Model", "Bits a character", "Token bits", "Spelling bits", "Perplexity", "Unknown", "Zeros"], rows)}`;
}

/** @param {Words} words */
function wordByWord(words) {
  const position = Number.parseInt(state.params.word, 10);
  const i = position - words.start;
  return html`${tokenText(words, paint, position)}${pager(words)}
    <div class="legend">
      <span
        >B is cheaper
        <span class="scale"
          >${["−4", "", "", "0", "", "", "+4"].map((text, lean) => html`<i class="lean-${lean}">${text}</i>`)}</span
        >
        A is cheaper: B’s bits less A’s, with spelling</span
      >
    </div>
    ${
      i in words.texts
        ? html`<p class="headline">
            “<bdi>${visible(words.texts[i] || "</s>")}</bdi>” costs ${figure(words.a[i])} bits under
            A and ${figure(words.b[i])} under B.
          </p>`
        : nothing
    }`;
}

function curves() {
  const values = inForce().value ?? {};
  const offered = Object.keys(AXES).filter((name) => name === "amount" || name in values);
  const axis = offered.includes(state.params.axis) ? state.params.axis : offered[0];
  const tune = () =>
    run("tune", given(["train"]), ({ settings, perplexity }) => {
      update({ lambdas: undefined, ...settings }, true);
      const found = Object.entries(settings).map(([name, value]) => `${name} ${value}`);
      tell(
        `Tuned on the last tenth of the training text: ${found.join(", ")}. Its perplexity is ${figure(perplexity)}.`,
      );
    });
  return html`<div class="row">
      ${segments(
        "Against",
        "axis",
        offered.map((name) => [name, name]),
        axis,
      )} <button class="primary" ?disabled=${locked("settings")} @click=${tune}>Tune</button>
    </div>
    ${answered(ask("curve", given(undefined, { axis }), `curve ${axis}`), ({ points, sample }) => {
      /** @param {"training" | "held_out" | "text"} name @returns {import("../widgets/chart.js").Point[]} */
      const line = (name) => points.map((point) => [point.x, point[name]]);
      const rows = points.map(
        (p) =>
          html`<tr>
            <th scope="row">${p.x}</th>
            ${[p.training, p.held_out, p.text].map((y) => html`<td>${figure(y, 3)}</td>`)}
          </tr>`,
      );
      return html`<div class="columns">
          <figure>
            ${chart(`Cost against ${axis}`, AXES[axis], { label: "bits a character" }, [
              {
                name: "training text",
                kind: "muted dashed",
                points: line("training"),
                line: true,
                dots: true,
              },
              {
                name: "held-out tenth",
                kind: "accent",
                points: line("held_out"),
                line: true,
                dots: true,
              },
              {
                name: "your text",
                kind: "warm dotted",
                points: line("text"),
                line: true,
                dots: true,
              },
            ])}
          </figure>
          ${table("The curve’s figures", [AXES[axis].label, "Training", "Held out", "Yours"], rows)}
        </div>
        <p class="quiet">
          Model A, trained on nine tenths of the training text; up to ${whole(sample)} characters of
          each text are scored. Tune looks only at the held-out tenth, never at your text.
        </p>`;
    })}`;
}
