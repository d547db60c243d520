// The recovery code: the way back in when every device is lost.

import { currentPlayer } from "../client/account.js";
import * as api from "../client/api.js";
import { oneAtATime } from "../client/one-at-a-time.js";
import { recall, remember } from "../client/storage.js";
import { answerOf, closeButton, confirmed, openDialog } from "../ui/dialog.js";
import { h, patch } from "../ui/dom.js";
import { panel } from "../ui/frame.js";
import { DEVICE_LINK, fullUrl } from "../ui/links.js";
import { dateOf } from "../ui/words.js";

const QUIET_MS = 3 * 86_400_000;
const RISK = "Without one, a lost device or a cleared browser can cost you your account.";

/** For a player who has been dealt cards and has no code. Otherwise it gives null. */
export async function recoveryOffer() {
  if (Date.now() < recall("recovery-offer") || (await api.recovery()).created_at) return null;
  const games = await api.games({ player: "me", played: true, limit: 1 });
  if (!games?.items.length) return null;

  async function accept() {
    await showNewCode();
    offer.remove();
  }

  function putOff() {
    remember("recovery-offer", Date.now() + QUIET_MS);
    offer.remove();
  }

  const offer = h(
    "section.panel.offer",
    { "aria-label": "Keep your account" },
    h("p", h("b", "Save a recovery code. "), RISK),
    h(
      "div.buttons",
      h("button.quiet", { onclick: putOff }, "Not now"),
      h("button", { onclick: accept }, "Get a recovery code"),
    ),
  );
  return offer;
}

export function recoveryPanel() {
  const content = h("div.fields");

  const refresh = oneAtATime(async () => {
    const { created_at: madeAt } = await api.recovery();
    const standing = madeAt
      ? `Your recovery code is from ${dateOf(madeAt)}. Replace it if you have lost it, or if somebody else may have it.`
      : `You have no recovery code. ${RISK}`;
    const label = madeAt ? "Replace the recovery code" : "Get a recovery code";
    const button = h("button", { onclick: () => renew(madeAt) }, label);
    patch(content, h("p.muted", standing), h("div.buttons", button));
  });

  async function renew(hasOne) {
    const question = "Replace the recovery code?";
    if (hasOne && !(await confirmed(question, "The old one stops working.", "Replace"))) return;
    await showNewCode();
    await refresh();
  }

  return { element: panel("Recovery", content), refresh };
}

async function showNewCode() {
  const { code } = await api.recoveryCode();
  const use = `It signs you in once, at ${fullUrl(DEVICE_LINK)}`;
  const text = `The Rommi recovery code of ${currentPlayer().name}:\n\n${code}\n\n${use}\n`;
  const file = {
    href: `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`,
    download: "rommi-recovery-code.txt",
  };
  const content = [
    h("p", "Write it down, or keep it somewhere other than this device. It is shown only now."),
    h("b.code.recovery-code", code),
    h("p.muted", "It works once, under “Sign in”. Whoever has it gets your account."),
  ];
  const buttons = [h("a.button", file, "Download"), closeButton("I have saved it", "", "primary")];
  await answerOf(openDialog("Your recovery code", content, buttons));
}
