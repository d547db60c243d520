// Swagger UI, adjusted so that "Try it out" works for every operation.

const STREAM_SECONDS = 3;

/** The viewer shows a reply only when it has ended, so a stream is cut off after a short while. */
async function fetchStartOfStream(url, request) {
  const response = await fetch(url, request);
  if (!response.ok || response.status === 204) return response;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  setTimeout(() => reader.cancel(), 1000 * STREAM_SECONDS);
  let text = `: This page shows a stream's first ${STREAM_SECONDS} seconds. curl -N follows it.\n\n`;
  for (let part; !(part = await reader.read()).done;) text += part.value;
  return new Response(text, response);
}

/** The spec's example ids exist on no server. These are real, or else left to fill in. */
const ids = {};

function withRealIds(spec) {
  const copy = structuredClone(spec);
  for (const name of ["game_id", "player_id"]) {
    const { example, ...parameter } = copy.components.parameters[name];
    copy.components.parameters[name] = { ...parameter, ...(ids[name] && { example: ids[name] }) };
  }
  return copy;
}

const realExamples = {
  statePlugins: {
    spec: { wrapActions: { updateJsonSpec: (update) => (spec) => update(withRealIds(spec)) } },
  },
};

/** The reader goes on as the player, and in the game, that they have just created. */
function adoptCreated(response) {
  if (response.status !== 201) return response;
  const { pathname } = new URL(response.url);
  if (pathname === "/v1/players") {
    viewer.preauthorizeApiKey("token", response.body.token);
    fillIn("player_id", response.body.id);
  }
  if (pathname === "/v1/games") fillIn("game_id", response.body.id);
  return response;
}

function fillIn(name, id) {
  ids[name] = id;
  viewer.specActions.updateJsonSpec(viewer.specSelectors.specJson().toJS());
}

const { items: [newest] = [] } = await fetch("/v1/games?limit=1")
  .then((response) => response.json())
  .catch(() => ({}));
Object.assign(ids, { game_id: newest?.id, player_id: newest?.creator });

const viewer = SwaggerUIBundle({
  url: "/openapi.yaml",
  dom_id: "#viewer",
  deepLinking: true,
  validatorUrl: null, // Otherwise the viewer would call an outside host.
  plugins: [realExamples],
  requestInterceptor: (request) =>
    /\/stream(\?|$)/.test(request.url) ? { ...request, userFetch: fetchStartOfStream } : request,
  responseInterceptor: adoptCreated,
});
