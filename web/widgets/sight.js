// Work waits until its part of the page is in sight. Such a part has a `data-sight` name.
import { resting } from "../engine/queries.js";
import { hooks } from "../state/state.js";

const NEAR = 120; // pixels

/** Where each part lay when the page was last drawn or scrolled.
 * @type {Record<string, "seen" | "near" | "far">} */
let places = {};

/** Draws a part whose answers are brought up to date only while it is seen. Its first ones are
 * worked out at once, so that it has its height, or if they are `dear`, once it is near.
 * @param {string} name @param {() => unknown} body */
export function inSight(name, body, dear = false) {
  const place = places[name] ?? (dear ? "far" : "seen");
  return resting(({ value }) => (value ? place !== "seen" : dear && place === "far"), body);
}

/** After each drawing, and as the page scrolls. */
export function lookAround() {
  const before = JSON.stringify(places);
  places = {};
  for (const part of document.querySelectorAll("[data-sight]")) {
    const { top, bottom } = part.getBoundingClientRect();
    const distance = Math.max(top - innerHeight, -bottom);
    const place = distance < 0 ? "seen" : distance < NEAR ? "near" : "far";
    places[part.getAttribute("data-sight") ?? ""] = place;
    part.toggleAttribute("data-away", place !== "seen");
  }
  if (JSON.stringify(places) !== before) hooks.redraw();
}
