// The player's own account.

import { currentPlayer, keepPlayer } from "../client/account.js";
import * as api from "../client/api.js";
import { h } from "../ui/dom.js";
import { checkbox, field, form, nameField } from "../ui/fields.js";
import { heading, panel, setTitle, topBar } from "../ui/frame.js";
import { LOBBY_LINK, redirect } from "../ui/links.js";
import { showMessage } from "../ui/notices.js";
import { deleteAccount, signOut } from "./leaving.js";
import { tokenPanels } from "./tokens.js";
import { webhookPanel } from "./webhook.js";

export async function accountPage(root) {
  if (!currentPlayer()) return redirect(LOBBY_LINK);
  setTitle("Account");
  const panels = await Promise.all([profilePanel(), tokenPanels(), webhookPanel()]);
  const ways = [
    h("button", { onclick: signOut }, "Sign out"),
    h("button.danger", { onclick: deleteAccount }, "Delete account"),
  ];
  root.replaceChildren(
    topBar(),
    h("main.account", heading("Account"), panels, h("div.buttons", ways)),
  );
}

async function profilePanel() {
  async function save(values) {
    const changes = { name: values.get("name").trim(), program: values.has("program") };
    keepPlayer(await api.updateMe(changes));
    showMessage("Saved.");
  }
  const { name, program } = await api.me();
  const hint = "Everybody sees that, and people meet it only if they ask to.";
  return panel(
    "Profile",
    form(
      save,
      nameField(name),
      h("small", "A new name shows everywhere but in the signed records of earlier games."),
      field("This is a program", checkbox("program", program), hint),
      h("div.buttons", h("button.primary", "Save")),
    ),
  );
}
