// Shows the page that the URL's hash names.

import { accountPage } from "./account/account-page.js";
import { consentPage } from "./account/consent-page.js";
import { devicePage } from "./account/device-page.js";
import { bannedPage } from "./account/leaving.js";
import { invitationPage } from "./account/sign-up.js";
import { signedOutBanner } from "./account/signed-out.js";
import { account, currentPlayer, keepPlayer } from "./client/account.js";
import * as api from "./client/api.js";
import { connection } from "./client/request.js";
import { beginVisit } from "./client/visit.js";
import { lobbyPage } from "./lobby/lobby-page.js";
import { newGamePage } from "./lobby/new-game-page.js";
import { seekPage } from "./lobby/seek-page.js";
import { gamePage } from "./play/game-page.js";
import { profilePage } from "./profile/profile-page.js";
import { searchPage } from "./profile/search.js";
import { replayPage } from "./replay/replay-page.js";
import { newTournamentPage } from "./tournament/new-tournament-page.js";
import { showSummons, watchForPairings } from "./tournament/summons.js";
import { tournamentPage } from "./tournament/tournament-page.js";
import { ignoreDoubleClick } from "./ui/clicks.js";
import { closeDialogs, setDialogNotice } from "./ui/dialog.js";
import { h, patch } from "./ui/dom.js";
import { restoreFocus } from "./ui/focus.js";
import { loadingPage, messagePage } from "./ui/frame.js";
import { consentLink } from "./ui/links.js";
import { showError, showTrouble } from "./ui/notices.js";
import { loadVariants } from "./ui/words.js";

const ROUTES = [
  [/^\/?$/, lobbyPage],
  [/^\/new$/, newGamePage],
  [/^\/games\/([\w-]+)$/, gamePage],
  [/^\/games\/([\w-]+)\/replay$/, replayPage],
  [/^\/seek\/(\w+)$/, seekPage],
  [/^\/tournaments\/new$/, newTournamentPage],
  [/^\/tournaments\/([\w-]+)$/, tournamentPage],
  [/^\/players$/, searchPage],
  [/^\/players\/([\w-]+)$/, profilePage],
  [/^\/account$/, accountPage],
  [/^\/device(?:\/([\w-]+))?$/, devicePage],
  [/^\/authorize$/, consentPage],
  [/^\/invite\/([\w-]+)$/, invitationPage],
];

function beginPage() {
  const signal = beginVisit();
  closeDialogs();
  setDialogNotice(null);
  showTrouble(null);
  showSummons(null);

  // Each visit has a root of its own, so a slow page cannot draw over the one after it.
  const root = h("div.page", loadingPage());
  document.getElementById("page").replaceChildren(root);
  scrollTo(0, 0);
  return { root, signal };
}

const showBan = () => bannedPage(beginPage().root);

async function showPage() {
  const { root, signal } = beginPage();
  const [path, query] = location.hash.slice(1).split("?");
  const [pattern, page] = ROUTES.find(([each]) => each.test(path)) ?? [];
  patch(document.getElementById("banner"), page !== devicePage && signedOutBanner());
  if (!page) return messagePage(root, "No such page", "Check the link that brought you here.");
  try {
    // Another device may have changed the name, or revoked the token.
    const [profile] = await Promise.all([currentPlayer() && api.me(), loadVariants()]);
    if (profile) keepPlayer(profile);
    if (profile) watchForPairings(signal);
    const id = pattern.exec(path)[1];
    await page(root, { id, query: new URLSearchParams(query), profile, signal, reopen: showPage });
  } catch (error) {
    if (signal.aborted) return;
    if (error.banned) return showBan();
    messagePage(root, error.status === 404 ? "No such game" : "That did not work", error.message);
  }
}

addEventListener("hashchange", () => showPage().then(() => restoreFocus("h1")));
account.addEventListener("change", showPage);
addEventListener("click", ignoreDoubleClick, { capture: true });
addEventListener("unhandledrejection", (event) => {
  // Aborted requests and the server's refusals are expected, so they stay out of the console.
  const { name, banned } = event.reason;
  if (name === "AbortError" || name === "Problem") event.preventDefault();
  if (banned) showBan();
  else if (name !== "AbortError") showError(event.reason);
});
connection.addEventListener("change", ({ detail }) => showTrouble(detail));
// An app's link has no hash, and the other pages' links work only from the root.
if (location.pathname.startsWith("/oauth/")) {
  history.replaceState(null, "", `/${consentLink(new URLSearchParams(location.search))}`);
}
showPage();
