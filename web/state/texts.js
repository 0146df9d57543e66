// Where each box's text comes from: the link itself, a sample, an address, or a file.
import { samples } from "#built";
import { asset } from "../engine/assets.js";
import { decoded, download, gather } from "../engine/download.js";
import { hooks, SOURCES, settings, state } from "./state.js";

/**
 * With none of these, the text is still on its way. `consent` is a site that awaits the reader's.
 * @typedef {{ text?: string, error?: string, consent?: string, retry?: () => void }} Source
 */

export const LARGEST_TEXT = 20_000_000;
export const TOO_LONG =
  "is over the page's limit of 20 MB. Use a part of it, or the zerofreq command.";

/** @type {Map<string, Source>} */
const fetched = new Map();
/** @type {Set<string>} */
const allowed = new Set();

/** @param {string} box @returns {Source} */
export function source(box) {
  const { [box]: text, [`${box}-sample`]: sample, [`${box}-url`]: url } = state.params;
  if (text !== undefined)
    return text.length > LARGEST_TEXT ? { error: `This text ${TOO_LONG}` } : { text };
  if (sample !== undefined) return fromSample(box, sample);
  if (url !== undefined) return fromAddress(url);
  if (!state.params[`${box}-omitted`]) return { text: "" };
  return { error: "This text was too long for the address, so it is not here. Open it again." };
}

/** The changes that make a box hold one thing alone.
 * @param {string} box @param {string} suffix @param {string} value */
export const filling = (box, suffix, value) => ({
  ...Object.fromEntries(SOURCES.map((other) => [box + other, undefined])),
  [box + suffix]: value,
});

/** A request's arguments: the settings and these boxes' texts. Null until all have come.
 * @param {string[]} boxes @param {Record<string, unknown>} more */
export function given(boxes = ["train", "text"], more = {}) {
  const texts = boxes.map((box) => [box, source(box).text]);
  if (texts.some(([, text]) => text === undefined)) return null;
  const arpa = state.params.arpa === "on" || undefined;
  return { ...Object.fromEntries(texts), settings: settings(), arpa, ...more };
}

/** @param {string} site */
export function allow(site) {
  allowed.add(site);
  hooks.redraw();
}

/** @param {string} box @param {string} name */
function fromSample(box, name) {
  if (!samples.some((sample) => sample.name === name && sample.texts.includes(box))) {
    return { error: `There is no sample called “${name.slice(0, 40)}”. Choose one from the list.` };
  }
  const path = `samples/${name}.${box}.txt`;
  return remembered(path, () => download(asset(path)).then(decoded));
}

/** @param {string} address */
function fromAddress(address) {
  const url = URL.parse(address, location.href);
  if (!url || !/^https?:$/.test(url.protocol)) {
    return {
      error: `“${address.slice(0, 80)}” is not a web address. It must begin with https://.`,
    };
  }
  const foreign = url.origin !== new URL(location.href).origin;
  if (foreign && !allowed.has(url.origin)) return { consent: url.origin };
  return remembered(url.href, () => fetchText(url, foreign));
}

/** A redirect is refused, since it could lead to a site that the reader has not agreed to.
 * @param {URL} url @param {boolean} foreign */
async function fetchText(url, foreign) {
  const response = await fetch(url, { credentials: "omit", redirect: "error" }).catch(() => {
    const cors = "does not allow other sites to read it (CORS needs Access-Control-Allow-Origin), ";
    throw new Error(
      `${url.href} could not be fetched. Its server ${foreign ? cors : ""}redirects it, or is out of reach. Download the file and open it here.`,
    );
  });
  if (!response.ok || !response.body) {
    throw new Error(`${url.href} answered with status ${response.status}. Check the address.`);
  }
  if (response.headers.get("content-type")?.startsWith("text/html")) {
    throw new Error(`${url.href} is a web page. Give the address of the plain text file.`);
  }
  return readText(response.body, url.href);
}

/** Line ends and a byte order mark are kept, so that the text is the file, byte for byte.
 * @param {ReadableStream} stream @param {string} name */
export async function readText(stream, name) {
  try {
    const bytes = await gather(stream, LARGEST_TEXT);
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch (error) {
    const encoding = "is not UTF-8 text. Save it as plain text with the UTF-8 encoding.";
    throw new Error(`${name} ${error instanceof RangeError ? TOO_LONG : encoding}`);
  }
}

/** @param {string} key @param {() => Promise<string>} load @returns {Source} */
function remembered(key, load) {
  if (!fetched.has(key)) {
    fetched.set(key, {});
    const retry = () => {
      fetched.delete(key);
      hooks.redraw();
    };
    load()
      .then((text) => fetched.set(key, { text }))
      .catch((error) => fetched.set(key, { error: error.message, retry }))
      .finally(hooks.redraw);
  }
  return fetched.get(key) ?? {};
}
