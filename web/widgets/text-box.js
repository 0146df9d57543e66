// A text area that stays quick with a very long text, by showing only its beginning.
import { whole } from "../format.js";

const SHOWN = 40_000;

class TextBox extends HTMLElement {
  #text = "";
  #hidden = "";

  get #area() {
    return /** @type {HTMLTextAreaElement} */ (this.querySelector("textarea"));
  }

  /** The whole text. The area would turn CRLF into LF, so it is kept here until it is edited.
   * @param {string} text */
  set text(text) {
    if (text === this.#text) return;
    const cut = text.length > SHOWN ? text.lastIndexOf(" ", SHOWN) : text.length;
    const length =
      cut > SHOWN / 2 || cut === text.length
        ? cut
        : SHOWN - Number(!text.slice(0, SHOWN).isWellFormed());
    this.#area.scrollTop = 0; // first, since afterwards it would force the new text's layout
    this.#area.value = text.slice(0, length);
    this.#keep(text, text.slice(length));
  }

  constructor() {
    super();
    this.addEventListener("beforeinput", () => {
      const { selectionStart, selectionEnd, value } = this.#area;
      if (selectionEnd - selectionStart === value.length) this.#hidden = "";
    });
    this.addEventListener("input", () => {
      this.#keep(this.#area.value + this.#hidden, this.#hidden);
      this.#announce();
    });
    this.addEventListener("paste", (event) => {
      const pasted = event.clipboardData?.getData("text/plain") ?? "";
      const { selectionStart: start, selectionEnd: end, value, readOnly } = this.#area;
      if (pasted.length <= SHOWN || readOnly) return;
      event.preventDefault();
      const rest = end - start === value.length ? "" : value.slice(end) + this.#hidden;
      this.text = value.slice(0, start) + pasted + rest;
      this.#announce();
    });
  }

  /** @param {string} text @param {string} hidden */
  #keep(text, hidden) {
    this.#text = text;
    this.#hidden = hidden;
    const note = /** @type {HTMLElement} */ (this.querySelector("small"));
    note.textContent =
      hidden && `Only the start is shown. All ${whole(text.length)} characters are used.`;
  }

  #announce() {
    this.dispatchEvent(new CustomEvent("edited", { detail: this.#text }));
  }
}

customElements.define("text-box", TextBox);
