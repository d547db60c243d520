// The time left in a turn.

import { serverNow } from "../client/request.js";
import { h, patch } from "../ui/dom.js";

const HURRY_SECONDS = 10;

export function clock(deadline) {
  return deadline && h("turn-clock", { deadline, role: "timer" });
}

/** It ticks by itself, in a shadow root that redrawing the table leaves alone. */
class TurnClock extends HTMLElement {
  static observedAttributes = ["deadline"];
  #face = this.attachShadow({ mode: "open" });
  #timer;

  connectedCallback() {
    this.#timer = setInterval(() => this.#tick(), 250);
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }

  attributeChangedCallback() {
    this.#tick();
  }

  #tick() {
    const seconds = secondsUntil(this.getAttribute("deadline"));
    const part = seconds <= HURRY_SECONDS ? "time hurry" : "time";
    patch(this.#face, h("span", { part }, format(seconds)));
  }
}

customElements.define("turn-clock", TurnClock);

function secondsUntil(deadline) {
  return Math.max(0, Math.ceil((Date.parse(deadline) - serverNow()) / 1000));
}

function format(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  if (hours >= 1) return `${hours}h ${minutes % 60}m`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
