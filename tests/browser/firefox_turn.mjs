// Plays one turn in Firefox, and prints what the page then shows, as JSON.
// Playwright cannot drive a stock Firefox, so this uses Puppeteer over WebDriver BiDi.

import { createRequire } from "node:module";

const puppeteer = createRequire(new URL("../clients/", import.meta.url))("puppeteer-core");
const [executablePath, gameUrl] = process.argv.slice(2);

// Puppeteer's own profile switches off updates, telemetry and safe browsing. These are the rest.
const NO_BACKGROUND_NETWORKING = {
  "app.normandy.enabled": false,
  "browser.region.update.enabled": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
};

const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath,
  extraPrefsFirefox: NO_BACKGROUND_NETWORKING,
  env: { ...process.env, MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1" },
  timeout: 120_000,
});
try {
  const page = await browser.newPage();
  const errors = [];
  page.setDefaultTimeout(60_000);
  // Firefox also reports the requests that the page itself aborts when a visit ends.
  page.on("pageerror", ({ message }) => message.startsWith("AbortError") || errors.push(message));
  page.on("console", (line) => line.type() === "error" && errors.push(line.text()));
  const press = (text) => page.locator(`:is(form, .actions) button::-p-text(${text})`).click();
  const slot = (card) => `.slot[aria-label="${card}"]`;
  const pick = (card) => page.locator(slot(card)).click();
  const middleOf = async (selector) => (await page.$(selector)).clickablePoint();
  const texts = (selector) => page.$$eval(selector, (all) => all.map((each) => each.textContent));

  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(gameUrl);
  await page.locator('[name="name"]').fill("Fox");
  await press("Take a seat");
  await press("Draw from stock");
  await page.waitForSelector(".slot.new");
  for (const suit of ["clubs", "diamonds", "spades"]) await pick(`nine of ${suit}`);
  await press("Meld");
  await page.waitForSelector(".meld");
  const [card, pile] = await Promise.all([slot("king of diamonds"), ".discard"].map(middleOf));
  await page.mouse.move(card.x, card.y);
  await page.mouse.down();
  await page.mouse.move(pile.x, pile.y, { steps: 3 });
  await page.mouse.up();
  await page.waitForSelector(".last-turn::-p-text(discarded)");
  await page.waitForSelector("button::-p-text(Draw from stock)");
  console.log(JSON.stringify({ history: await texts(".history li"), errors }));
} finally {
  await browser.close();
}
