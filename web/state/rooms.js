// Views that work on the same texts share a room. Leaving a room keeps it as it was.
import { example } from "#built";
import { SPAM, STEPS } from "../lesson/steps.js";
import { BOXES, FRAMING, paramsWhere, replace, SOURCES, state, update } from "./state.js";

/** @typedef {import("./state.js").Params} Params */

export const VIEWS = ["score", "compare", "compress", "classify", "generate", "lesson"];

/** @param {string | undefined} view */
const roomOf = (view) => (view === "classify" || view === "lesson" ? view : "model");

export const framing = () => paramsWhere((key) => FRAMING.includes(key));

/** A link with no texts gets the example's; a bare one gets its settings too. @param {Params} params */
export function furnished(params) {
  if (BOXES.some((box) => SOURCES.some((source) => box + source in params))) return params;
  if (params.view === "classify") return { ...SPAM, ...params };
  if (params.view === "lesson") {
    const step = STEPS.find(({ name }) => name === params.step) ?? STEPS[0];
    return { step: step.name, ...step.params, ...params };
  }
  const bare = Object.keys(params).every((key) => key === "view" || FRAMING.includes(key));
  return { ...(bare ? example : { train: example.train, text: example.text }), ...params };
}

/** @param {string} view @param {Params} [carried] What to put in the room instead. */
export function go(view, carried) {
  const [from, to] = [roomOf(state.params.view), roomOf(view)];
  if (from === to) return update({ view }, true);
  state.rooms[from] = state.params;
  replace({ ...(carried ?? state.rooms[to] ?? furnished({ view })), ...framing(), view }, true);
}
