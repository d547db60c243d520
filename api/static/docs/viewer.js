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

/** The spec's example ids exist on no server. These are a real game's, or else left to fill in. */
function realExamples(game) {
  const withRealIds = (update) => (spec) => {
    spec.components.parameters.game_id.example = game?.id;
    spec.components.parameters.player_id.example = game?.creator;
    return update(spec);
  };
  return { statePlugins: { spec: { wrapActions: { updateJsonSpec: withRealIds } } } };
}

const newest = await fetch("/v1/games?limit=1")
  .then((response) => response.json())
  .catch(() => ({}));

SwaggerUIBundle({
  url: "/openapi.yaml",
  dom_id: "#viewer",
  deepLinking: true,
  validatorUrl: null, // Otherwise the viewer would call an outside host.
  plugins: [realExamples(newest.items?.[0])],
  requestInterceptor: (request) =>
    /\/stream(\?|$)/.test(request.url) ? { ...request, userFetch: fetchStartOfStream } : request,
});
