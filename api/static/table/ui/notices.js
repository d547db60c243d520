// Short messages above the page.

import { h, patch } from "./dom.js";

let toastTimer;

export const showMessage = (text) => toast(h("p.notice", text), 2500);
export const showError = (error) => toast(h("p.notice.error", error.message), 7000);
export const clearError = () => document.querySelector("#toast .error")?.remove();

export function showTrouble(text) {
  patch(document.getElementById("connection"), text && h("p.notice", text));
}

function toast(notice, ms) {
  const place = document.getElementById("toast");
  place.replaceChildren(notice);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => place.replaceChildren(), ms);
}
