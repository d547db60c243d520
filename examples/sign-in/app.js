// Signs a member in with oauth4webapi, and lets them play a deal against a bot. See docs/oauth.md.

import * as oauth from "oauth4webapi";

const client = { client_id: "Rommi's example" };
const redirectUri = location.origin + location.pathname;
const [signIn, status, moves, signOut] = document.querySelectorAll("[id]");

/** Plain HTTP is for a server on your own machine. */
const optionsFor = (url) => ({
  [oauth.allowInsecureRequests]: ["127.0.0.1", "localhost"].includes(new URL(url).hostname),
});

async function askForConsent(issuer) {
  const found = await oauth.discoveryRequest(issuer, {
    algorithm: "oauth2",
    ...optionsFor(issuer),
  });
  const server = await oauth.processDiscoveryResponse(issuer, found);
  const [verifier, state] = [oauth.generateRandomCodeVerifier(), oauth.generateRandomState()];
  sessionStorage.attempt = JSON.stringify({ server, verifier, state });
  const query = new URLSearchParams({
    response_type: "code",
    client_id: client.client_id,
    redirect_uri: redirectUri,
    scope: "play",
    state,
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    code_challenge_method: "S256",
  });
  location.assign(`${server.authorization_endpoint}?${query}`);
}

async function fetchToken({ server, verifier, state }) {
  const answer = new URL(location.href);
  history.replaceState(null, "", redirectUri); // A code that is sent twice revokes its token.
  const response = await oauth.authorizationCodeGrantRequest(
    server,
    client,
    oauth.None(),
    oauth.validateAuthResponse(server, client, answer, state),
    redirectUri,
    verifier,
    optionsFor(server.issuer),
  );
  return (await oauth.processAuthorizationCodeResponse(server, client, response)).access_token;
}

async function revoke(server, token) {
  const options = optionsFor(server.issuer);
  const response = await oauth.revocationRequest(server, client, oauth.None(), token, options);
  await oauth.processRevocationResponse(response);
  location.reload();
}

async function play(server, token) {
  async function call(path, body) {
    const response = await fetch(server.issuer + path, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    });
    const json = await response.json();
    if (!response.ok) throw new Error(json.detail);
    return json;
  }

  const { name } = await call("/v1/players/me");
  const plan = { seats: ["me", "bot:greedy"], rules: { deals: 1, max_turns: 20 } };
  let game = await call("/v1/games", plan);
  const path = `/v1/games/${game.id}`;
  while (game.status !== "finished") {
    if (game.legal_moves.length > 0) {
      status.textContent = `${name}, you hold ${game.deal.hand.join(" ")}.`;
      ({ game } = await call(`${path}/moves`, await chosen(game.legal_moves)));
    } else {
      await call(`${path}/events?after=${game.version}&wait=30`);
      game = await call(path);
    }
  }
  status.textContent = `Game over. Scores: ${game.seats.map((seat) => seat.score).join(" to ")}.`;
}

function chosen(legalMoves) {
  return new Promise((resolve) => {
    for (const move of legalMoves) {
      const button = moves.appendChild(document.createElement("button"));
      button.textContent = Object.values(move).flat().join(" ");
      button.onclick = () => {
        moves.replaceChildren();
        resolve(move);
      };
    }
  });
}

async function resume(attempt) {
  const token = await fetchToken(attempt);
  [signIn.hidden, signOut.hidden] = [true, false];
  signOut.onclick = () => revoke(attempt.server, token);
  await play(attempt.server, token);
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  status.textContent = `That did not work: ${event.reason.error ?? event.reason.message}`;
});
signIn.onsubmit = (event) => {
  event.preventDefault();
  askForConsent(new URL(signIn.elements.server.value));
};
if (location.search && sessionStorage.attempt) resume(JSON.parse(sessionStorage.attempt));
