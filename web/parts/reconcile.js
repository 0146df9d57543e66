// Why is my number different? The core looks for conventions that give the student's figure.

import { html, nothing } from "lit-html";
import { ask } from "../engine/queries.js";
import { figure, whole } from "../format.js";
import { state } from "../state/state.js";
import { given } from "../state/texts.js";
import { answered, fixButton, notes, textField } from "../widgets/common.js";

export function reconcile() {
  const typed = state.params.figure;
  return html`<p class="row">${textField("Your perplexity or total", "figure", "such as 7.128")}</p>
    ${
      typed
        ? answered(ask("reconcile", given(undefined, { figure: typed })), found)
        : html`<p class="quiet">
            Courses differ on the log’s base, the markers, V and the divisor. Enter your figure for
            this method and order, and the nearby conventions are tried.
          </p>`
    }`;
}

/** @param {import("../results.js").Results["reconcile"]} result */
function found({ matches, tried, notes: remarks }) {
  if (!matches.length) {
    return html`<p data-testid="matches">
      None of the ${whole(tried)} nearby conventions gives that figure. Select a token, and check
      your counts against its formula.
    </p>`;
  }
  return html`<ul class="matches" data-testid="matches">
      ${matches.map(
        ({ quantity, value, differences, settings }) =>
          html`<li class="row">
            <span
              >The ${quantity} is
              <b>${value < 0.01 ? value.toExponential(4) : figure(value, 4)}</b>
              ${differences.length ? `if ${differences.join(", and ")}.` : "with the settings as they are."}</span
            >
            ${Object.keys(settings).length ? fixButton({ label: "Use these settings", settings }, false) : nothing}
          </li>`,
      )}
    </ul>
    ${notes(remarks)}`;
}
