// The site's larger files: beside this script, or inside the page when it is a single file.
import { sizes } from "#built";

/** @param {string} name @returns {import("./download.js").Asset} */
export function asset(name) {
  const held = document.getElementById(name)?.textContent;
  const url = held ?? new URL(name, import.meta.url).href;
  return { name, url, size: sizes[name], gzipped: Boolean(held) || name.endsWith(".bin") };
}

export const isSingleFile = import.meta.url.startsWith("data:");
