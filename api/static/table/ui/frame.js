// What every page has around it.

import { h } from "./dom.js";
import { LOBBY_LINK } from "./links.js";

export function topBar(...content) {
  const home = h("a.brand", { href: LOBBY_LINK, "aria-label": "Rommi lobby" }, h("b", "Rommi"));
  return h("header.top-bar", home, content);
}

/** The top bar of a page about one game. */
export function gameBar(title, subtitle, ...tools) {
  return topBar(h("div.game-title", heading(title), h("p", subtitle)), h("div.tools", tools));
}

export const heading = (...text) => h("h1", { tabindex: -1 }, text);

export function panel(title, ...content) {
  return h("section.panel", { "aria-label": title, "data-key": title }, h("h2", title), content);
}

export function setTitle(title) {
  document.title = title ? `${title} · Rommi` : "Rommi";
}

export function loadingPage() {
  return [topBar(), h("main.loading", { role: "status" }, "Loading…")];
}

export const linkButton = (href, label) => h("a.button.primary", { href }, label);

export function messagePage(root, title, text, way = linkButton(LOBBY_LINK, "To the lobby")) {
  setTitle(title);
  root.replaceChildren(topBar(), h("main.sheet.centred", heading(title), h("p", text), way));
}
