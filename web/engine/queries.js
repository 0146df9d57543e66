// A view asks for what it needs each time that it is drawn. What is no longer asked for is dropped.
import { opening } from "#built";
import { hooks, tell } from "../state/state.js";
import { engine, expect, send } from "./engine.js";

/**
 * @template [T=unknown]
 * @typedef {object} Answer
 * @property {T} [value] While `pending`, this is the last one, which the page shows dimmed.
 * @property {string} [error]
 * @property {boolean} pending
 * @property {number} began When the wait for a value began.
 * @property {{ stage: string, done: number, curve: import("../results.js").Check[] }} [progress]
 */
/** @typedef {Record<string, unknown> | null} Args */
/** @typedef {Answer<any> & { id: number, key: string, op: string, args: Args, done?: Function }} Job */
/** @typedef {import("../results.js").Results} Results */

const LONGEST_INLINE = 4000;
export const MOMENT = 250;

/** @type {Map<string, Job>} */
const lanes = new Map();
/** In order of urgency. @type {Set<string>} */
const asked = new Set();
/** Long texts are sent once, and then named by number. @type {Map<string, number>} */
const texts = new Map();
const told = { generation: 0, wanted: "", texts: new Set() };
let counter = 0;

/** Why work is held back, if it is. */
export const paused = { reason: "" };

const prepared = new Map(opening.map(({ op, args, value }) => [keyOf(op, args), value]));

/** @param {string} op @param {Args} args */
function keyOf(op, args) {
  return JSON.stringify([op, args], (_, value) => {
    if (typeof value === "string" && value.length > LONGEST_INLINE) {
      if (!texts.has(value)) texts.set(value, ++counter);
      return [texts.get(value)];
    }
    if (typeof value === "string") return value.toWellFormed();
    const plain = value && typeof value === "object" && !Array.isArray(value);
    return plain
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  });
}

/**
 * @template {keyof Results} Op
 * @param {Op} op @param {Args} args Null if they are not to hand yet.
 * @param {string} lane A new request replaces the one before it in its lane.
 * @returns {Answer<Results[Op]>}
 */
export function ask(op, args, lane = op) {
  const key = keyOf(op, args);
  let job = lanes.get(lane);
  if (job?.key !== key) {
    const value = prepared.get(key) ?? job?.value;
    const began = job?.pending ? job.began : Date.now();
    job = { id: ++counter, key, op, args, value, began, pending: !prepared.has(key) };
    lanes.set(lane, job);
  }
  asked.add(lane);
  return job;
}

/**
 * Do something once, as for a click. An error becomes a notice.
 * @template {keyof Results} Op
 * @param {Op} op @param {Args} args @param {(value: Results[Op]) => void} done
 */
export function run(op, args, done) {
  if (!args) return;
  Object.assign(ask(op, args, `once ${++counter}`), { done });
  resume();
}

/** @param {string} reason */
export function pause(reason) {
  paused.reason = reason;
  for (const [lane, job] of lanes) if (job.done) lanes.delete(lane);
  hooks.redraw();
}

export function resume() {
  paused.reason = "";
  hooks.redraw();
}

/** Work that is over within a moment needs no sign. @param {Answer<unknown>} answer */
export const isSlow = ({ pending, began }) => pending && Date.now() - began > MOMENT;

export const jobs = () => [...lanes.values()];

/** After a drawing: forget what was not asked for, and tell the worker what is wanted now. */
export function settle() {
  for (const [lane, job] of lanes) if (!asked.has(lane) && !job.done) lanes.delete(lane);
  const urgent = [
    ...jobs().filter((job) => job.done),
    ...[...asked].map((lane) => lanes.get(lane)),
  ];
  asked.clear();
  const live = jobs().flatMap((job) => Object.values(job.args ?? {}));
  for (const text of texts.keys()) if (!live.includes(text)) texts.delete(text);
  if (engine.status !== "ready") return;
  if (told.generation !== engine.generation) {
    Object.assign(told, { generation: engine.generation, wanted: "", texts: new Set() });
  }
  for (const [text, number] of texts) {
    if (!told.texts.has(number)) send({ put: [number, text.toWellFormed()] });
  }
  told.texts = new Set(texts.values());
  const waiting = [...new Set(urgent)].flatMap((job) =>
    job?.pending && job.args && !paused.reason ? [job] : [],
  );
  const list = waiting.map(({ id, op, key }) => ({ id, op, args: JSON.parse(key)[1] }));
  const wanted = JSON.stringify({ jobs: list, texts: [...told.texts] });
  if (wanted !== told.wanted) send({ want: wanted });
  told.wanted = wanted;
  expect(waiting.length > 0);
}

engine.onReply = ({ id, progress, value, error }) => {
  const [lane, job] = [...lanes].find(([, other]) => other.id === id) ?? [];
  if (!lane || !job) return;
  Object.assign(job, progress ? { progress } : { value, error, pending: false, progress });
  if (progress || !job.done) return;
  lanes.delete(lane);
  if (error) tell(error, true);
  else job.done(value);
};
