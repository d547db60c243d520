// Saving all that the server holds about the player.

import * as api from "../client/api.js";
import { h } from "../ui/dom.js";
import { form } from "../ui/fields.js";
import { panel } from "../ui/frame.js";
import { showError } from "../ui/notices.js";

const LABEL = "Export my data";
// A browser may start to read the file only after it has asked where to save it.
const KEEP_MS = 60_000;

export function exportPanel() {
  const button = h("button", LABEL);

  async function save() {
    button.textContent = "Exporting…";
    const file = await api.exportMe().finally(() => (button.textContent = LABEL));
    if (!file) return showError(new Error("The export was cut off, and is not saved. Try again."));
    const href = URL.createObjectURL(file);
    h("a", { href, download: "rommi-export.json" }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
  }

  const about = "One file with your profile, ratings, games and reviews. It has no token or code.";
  return panel("Your data", form(save, h("p.muted", about), h("div.buttons", button)));
}
