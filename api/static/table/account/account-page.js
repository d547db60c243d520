// The player's own account. Other devices can change all of it, so it is kept fresh.

import { keepPlayer } from "../client/account.js";
import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { keepFresh } from "../client/visit.js";
import { h } from "../ui/dom.js";
import { checkbox, field, form, nameField } from "../ui/fields.js";
import { heading, panel, setTitle, topBar } from "../ui/frame.js";
import { LOBBY_LINK, redirect } from "../ui/links.js";
import { showMessage } from "../ui/notices.js";
import { blocksPanel } from "./blocks.js";
import { exportPanel } from "./export.js";
import { deleteAccount, signOut } from "./leaving.js";
import { recoveryPanel } from "./recovery.js";
import { tokenPanels } from "./tokens.js";
import { webhookPanel } from "./webhook.js";

const REFRESH_MS = 3000;

export async function accountPage(root, { profile }) {
  if (!profile) return redirect(LOBBY_LINK);
  setTitle("Account");
  const { webhooks } = await api.server();
  const parts = [
    profilePanel(),
    recoveryPanel(),
    tokenPanels(),
    blocksPanel(),
    ...(webhooks ? [webhookPanel()] : []),
  ];
  const refresh = () => Promise.all(parts.map((part) => part.refresh()));
  await refresh();
  const panels = parts.map(({ element }) => element);
  const ways = [
    h("button", { onclick: signOut }, "Sign out"),
    h("button.danger", { onclick: deleteAccount }, "Delete account"),
  ];
  root.replaceChildren(
    topBar(),
    h("main.account", heading("Account"), panels, exportPanel(), h("div.buttons", ways)),
  );
  keepFresh(refresh, REFRESH_MS);
}

function profilePanel() {
  const hint = "Everybody sees that, and people meet it only if they ask to.";
  const editor = form(
    save,
    nameField(),
    h("small", "A new name shows everywhere but in the signed records of earlier games."),
    field("This is a program", checkbox("program"), hint),
    h("div.buttons", h("button.primary", "Save")),
  );
  const { name, program } = editor.elements;

  /** A field shows its default until the player edits it, so nothing that they typed is lost. */
  const refresh = oneAtATime(async () => {
    const profile = await api.me();
    keepPlayer(profile);
    name.defaultValue = profile.name;
    program.defaultChecked = profile.program;
  });

  async function save() {
    await api.updateMe({
      ...(name.value !== name.defaultValue && { name: name.value.trim() }),
      ...(program.checked !== program.defaultChecked && { program: program.checked }),
    });
    await refresh();
    editor.reset();
    showMessage("Saved.");
  }

  return { element: panel("Profile", editor), refresh };
}
