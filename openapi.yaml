openapi: 3.1.0
info:
  title: Rommi
  version: '1'
  description: |
    Play games of the Rummy family over HTTP.

    1. Sign up with `POST /v1/players`, and send the token as `Authorization: Bearer TOKEN`.
    2. Create a game with `POST /v1/games`.
    3. Post any entry of the game's `legal_moves` to `/v1/games/{game_id}/moves`. While there is
       none, wait on the game's `/events` or `/stream`.

    A body is read as JSON whatever its `Content-Type`, and an unknown field in it is an error. Times
    are in UTC. Every error is an RFC 9457 problem with a stable `code`. A 4xx changes nothing; after
    a 503 or a lost connection, send the request again with the same `Idempotency-Key`.

    Nothing is renamed or removed. New fields, values and event types may come: skip what you do
    not know.
  license: {name: MIT, identifier: MIT}
servers: [{url: /}]
security: [{token: []}, {}]
tags:
- {name: players, description: Accounts.}
- name: friends
  description: Finding players, and refusing their invitations.
- {name: export, description: Taking your data with you.}
- {name: tokens, description: The ways into an account.}
- {name: consent, description: Letting in an app that asks by OAuth.}
- {name: webhooks, description: 'A player''s notices, sent to a URL.'}
- name: lobby
  description: Creating games, and taking and leaving their seats.
- {name: seeks, description: Finding opponents.}
- {name: games, description: 'Finding games, and looking at them.'}
- {name: moves, description: Playing.}
- name: guide
  description: Teaching the game, for clients that people play with.
- name: events
  description: What has happened in a game, and what happens next.
- name: tournaments
  description: Swiss and round robin tournaments, and leagues.
- {name: ratings, description: Who plays how well.}
- name: records
  description: Finished games, signed, to check without trusting the server.
- name: reviews
  description: Where a game went wrong, and what to play now.
- {name: catalog, description: 'What can be played, and against whom.'}
- {name: health, description: For load balancers and monitoring.}
paths:
  /v1/players:
    post:
      tags: [players]
      operationId: create_player
      summary: Sign up
      description: The token is shown once, and stored only as a hash. An invitation is spent when the
        token is first used. Until then, signing up with it again replaces the name and the token.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/SignUp'}
            examples: {sign_up: {$ref: '#/components/examples/sign_up'}}
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/NewPlayer'}
              examples: {new_player: {$ref: '#/components/examples/new_player'}}
        '400': {$ref: '#/components/responses/Error400'}
        '403': {$ref: '#/components/responses/Error403'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
    get:
      tags: [friends]
      operationId: search_players
      summary: The players whose names begin so, without the banned ones
      description: A page may be short, or even empty, and still have a `next`.
      parameters:
      - in: query
        name: name
        description: How the name begins, whatever the case, the accents or the look-alike letters.
        schema: {type: string, minLength: 1, maxLength: 64}
        required: true
      - in: query
        name: tag
        description: How the tag begins. With it, `name` has to be the whole name.
        schema: {type: string, pattern: '^[a-z0-9]{1,6}$'}
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        description: The most items on a page. It never has more than 100.
        schema: {type: integer, default: 20, minimum: 1, maximum: 1000}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PlayerList'}
              examples: {players: {$ref: '#/components/examples/players'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/players/me:
    get:
      tags: [players]
      operationId: get_me
      summary: Your own profile
      security: [{token: [read]}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Profile'}
              examples: {profile: {$ref: '#/components/examples/profile'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
    patch:
      tags: [players]
      operationId: update_me
      summary: Change your name, or say that you are a program
      security: [{token: [account]}]
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/ProfileChange'}
            examples: {rename: {$ref: '#/components/examples/rename'}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Profile'}
              examples: {profile: {$ref: '#/components/examples/profile'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
    delete:
      tags: [players]
      operationId: delete_me
      summary: Delete your account
      description: Its tokens end, its unfinished games are resigned, and its name leaves every view,
        list, board and record. Only records of `format` 1 keep it.
      security: [{token: [account]}]
      responses:
        '204': {description: No Content}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/players/{player_id}:
    get:
      tags: [players]
      operationId: get_player
      summary: A player's profile, results and ratings
      parameters: [{$ref: '#/components/parameters/player_id'}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Profile'}
              examples: {profile: {$ref: '#/components/examples/profile'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/players/me/stream:
    get:
      tags: [players]
      operationId: stream_player
      summary: Follow all your games
      description: Server-Sent Events whose `data` is a Notice. On connecting, it sends `invited` for
        each open invitation and `your_turn` for each game that waits for you.
      security: [{token: [read]}]
      responses:
        '200':
          description: OK
          content:
            text/event-stream:
              schema: {type: string}
              x-item-schema: {$ref: '#/components/schemas/Notice'}
              example: |
                event: your_turn
                data: {"type":"your_turn","game":"k3v6x2m7q4tb5wza","version":4}

                : heartbeat
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/players/me/blocks:
    get:
      tags: [friends]
      operationId: list_blocks
      summary: The players whose invitations you refuse, the latest first, on one page
      security: [{token: [account]}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/PlayerList'}
              examples: {players: {$ref: '#/components/examples/players'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/players/me/blocks/{player_id}:
    put:
      tags: [friends]
      operationId: block_player
      summary: Decline a player's invitations and offers of a rematch, and refuse all further ones
      description: You can still meet them by a seek, in a tournament, or at a table that you both join.
      security: [{token: [account]}]
      parameters: [{$ref: '#/components/parameters/player_id'}]
      responses:
        '204': {description: No Content}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
    delete:
      tags: [friends]
      operationId: unblock_player
      summary: Let a player invite you again, if you had blocked them
      security: [{token: [account]}]
      parameters: [{$ref: '#/components/parameters/player_id'}]
      responses:
        '204': {description: No Content}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/players/me/export:
    get:
      tags: [export]
      operationId: export_me
      summary: All that the server holds about you, as one file
      description: One that is cut off is not valid JSON.
      security: [{token: [account]}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Export'}
              examples: {export: {$ref: '#/components/examples/export'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/players/me/tokens:
    post:
      tags: [tokens]
      operationId: create_token
      summary: Get one more token, beside the others
      description: It expires no later than the one that you send.
      security: [{token: [account]}]
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TokenRequest'}
            examples:
              for_a_phone: {$ref: '#/components/examples/for_a_phone'}
              for_a_day: {$ref: '#/components/examples/for_a_day'}
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/AddedToken'}
              examples: {added_token: {$ref: '#/components/examples/added_token'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '409': {$ref: '#/components/responses/Error409'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
    get:
      tags: [tokens]
      operationId: list_tokens
      summary: Your tokens and those of your apps, without their secrets
      security: [{token: [account]}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TokenList'}
              examples: {tokens: {$ref: '#/components/examples/tokens'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/players/me/tokens/{token_id}:
    delete:
      tags: [tokens]
      operationId: revoke_token
      summary: End a token, and its open streams
      security: [{token: [account]}]
      parameters: [{$ref: '#/components/parameters/token_id'}]
      responses:
        '204': {description: No Content}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/players/me/token:
    post:
      tags: [tokens]
      operationId: replace_token
      summary: Get a new token in place of the one that you send
      description: The old one stops working, on open streams too, when the new one is first used. So
        a lost reply loses no account. The scopes and the time of expiry stay.
      security: [{token: [account]}]
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Nothing'}
            examples: {nothing: {$ref: '#/components/examples/nothing'}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/NewToken'}
              examples: {new_token: {$ref: '#/components/examples/new_token'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/players/me/codes:
    post:
      tags: [tokens]
      operationId: create_device_code
      summary: Get a short code that carries your account to another device
      description: It lasts ten minutes, or until you ask for another, or revoke or replace a token. It
        needs a token that never expires.
      security: [{token: [account]}]
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Nothing'}
            examples: {nothing: {$ref: '#/components/examples/nothing'}}
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/DeviceCode'}
              examples: {device_code: {$ref: '#/components/examples/device_code'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/players/me/recovery:
    post:
      tags: [tokens]
      operationId: create_recovery_code
      summary: Get a code that lets you back in when you have lost every token
      description: It takes the place of any earlier one, and lasts until it is used. It needs a token
        that never expires.
      security: [{token: [account]}]
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Nothing'}
            examples: {nothing: {$ref: '#/components/examples/nothing'}}
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RecoveryCode'}
              examples: {recovery_code: {$ref: '#/components/examples/recovery_code'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
    get:
      tags: [tokens]
      operationId: get_recovery
      summary: Whether you have a recovery code, and since when
      security: [{token: [account]}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Recovery'}
              examples: {recovery: {$ref: '#/components/examples/recovery'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/tokens:
    post:
      tags: [tokens]
      operationId: redeem_device_code
      summary: Trade a device code or a recovery code for a token
      description: Each attempt counts against the limit on sign-ups. The first use of the token spends
        the code. Until then, asking again replaces the token.
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/CodeRequest'}
            examples: {with_a_code: {$ref: '#/components/examples/with_a_code'}}
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/AddedToken'}
              examples: {added_token: {$ref: '#/components/examples/added_token'}}
        '400': {$ref: '#/components/responses/Error400'}
        '409': {$ref: '#/components/responses/Error409'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/authorizations/check:
    post:
      tags: [consent]
      operationId: check_authorization
      summary: Who asks to be let in, and to do what
      description: This grants nothing.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/AuthorizationRequest'}
            examples: {to_play: {$ref: '#/components/examples/to_play'}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Consent'}
              examples: {consent: {$ref: '#/components/examples/consent'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/authorizations:
    post:
      tags: [consent]
      operationId: create_authorization
      summary: Let an app in
      description: The consent page calls this; an app never does. It needs a token that never expires.
      security: [{token: [account]}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/AuthorizationRequest'}
            examples: {to_play: {$ref: '#/components/examples/to_play'}}
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Authorization'}
              examples: {authorization: {$ref: '#/components/examples/authorization'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/players/me/webhook:
    put:
      tags: [webhooks]
      operationId: set_webhook
      summary: Have the notices of your stream sent to a URL
      description: This replaces any earlier webhook, and gives a new secret each time. It needs a token
        that never expires.
      security: [{token: [account]}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/WebhookRequest'}
            examples: {for_a_chat_bot: {$ref: '#/components/examples/for_a_chat_bot'}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/WebhookSecret'}
              examples: {webhook_secret: {$ref: '#/components/examples/webhook_secret'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
    get:
      tags: [webhooks]
      operationId: get_webhook
      summary: Your webhook's URL, and how its deliveries stand
      security: [{token: [account]}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Webhook'}
              examples: {webhook: {$ref: '#/components/examples/webhook'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
    delete:
      tags: [webhooks]
      operationId: delete_webhook
      summary: Remove your webhook, if you have one, with the notices that wait for it
      security: [{token: [account]}]
      responses:
        '204': {description: No Content}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/games:
    post:
      tags: [lobby]
      operationId: create_game
      summary: Create a game
      description: It starts when its last seat is taken, unless `auto_start` is false.
      security: [{token: [play]}]
      parameters: [{$ref: '#/components/parameters/Idempotency-Key'}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewGame'}
            examples:
              against_a_bot: {$ref: '#/components/examples/against_a_bot'}
              gin_with_a_clock: {$ref: '#/components/examples/gin_with_a_clock'}
              repeatable: {$ref: '#/components/examples/repeatable'}
      responses:
        '201':
          description: Created
          headers:
            Location: {description: Its path., required: true, schema: {type: string}}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Game'}
              examples: {game: {$ref: '#/components/examples/game'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
    get:
      tags: [games]
      operationId: list_games
      summary: 'List games, newest first: a finished game by its end, any other by its creation'
      parameters:
      - in: query
        name: variant
        schema: {$ref: '#/components/schemas/Variant'}
        required: false
      - in: query
        name: player
        description: A player's id, or `me`, which also finds invitations and unlisted games.
        schema: {type: string, pattern: '^(me|[a-z0-9]{16})$'}
        required: false
      - in: query
        name: tournament
        description: Only the games of the tournament with this id.
        schema: {type: string, pattern: '^[a-z0-9]{16}$'}
        required: false
      - in: query
        name: opponent
        description: 'With `player`: their games against this id, `me` or `bot:NAME`.'
        schema: {type: string, pattern: '^(me|[a-z0-9]{16}|bot:[a-z]+)$'}
        required: false
      - in: query
        name: played
        description: Only the games in which cards were dealt, or were not.
        schema: {type: boolean}
        required: false
      - in: query
        name: until
        description: Games that ended, or if unfinished were created, before this time.
        schema: {type: string, format: date-time}
        required: false
      - in: query
        name: status
        schema: {$ref: '#/components/schemas/Status'}
        required: false
      - in: query
        name: turn
        description: Only the games that wait for your move.
        schema: {type: string, enum: [me]}
        required: false
      - in: query
        name: joinable
        description: Only the games in which you could take a seat.
        schema: {type: boolean}
        required: false
      - in: query
        name: invited
        description: 'With `player=me` or `joinable`: only your invitations, or none of them.'
        schema: {type: boolean}
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        description: The most games on a page. A page never has more than 100.
        schema: {type: integer, default: 20, minimum: 1, maximum: 1000}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/GameList'}
              examples: {open_games: {$ref: '#/components/examples/open_games'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/games/{game_id}/join:
    post:
      tags: [lobby]
      operationId: join_game
      summary: Take the seat that is kept for you, or else the lowest open one
      security: [{token: [play]}]
      parameters: [{$ref: '#/components/parameters/game_id'}]
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Entropy'}
            examples: {entropy: {$ref: '#/components/examples/entropy'}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Game'}
              examples: {game: {$ref: '#/components/examples/game'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/games/{game_id}/start:
    post:
      tags: [lobby]
      operationId: start_game
      summary: Start a game that you created, once all its seats are taken
      security: [{token: [play]}]
      parameters: [{$ref: '#/components/parameters/game_id'}]
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Start'}
            examples: {when_full: {$ref: '#/components/examples/when_full'}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Game'}
              examples: {game: {$ref: '#/components/examples/game'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/games/{game_id}/leave:
    post:
      tags: [lobby]
      operationId: leave_game
      summary: Give up your seat before the start
      description: If you created the game, it is cancelled.
      security: [{token: [play]}]
      parameters: [{$ref: '#/components/parameters/game_id'}]
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Nothing'}
            examples: {nothing: {$ref: '#/components/examples/nothing'}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Game'}
              examples: {game: {$ref: '#/components/examples/game'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/games/{game_id}/decline:
    post:
      tags: [lobby]
      operationId: decline_game
      summary: Refuse the seat that is kept for you
      description: The game is cancelled, and its creator is told.
      security: [{token: [play]}]
      parameters: [{$ref: '#/components/parameters/game_id'}]
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Nothing'}
            examples: {nothing: {$ref: '#/components/examples/nothing'}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Game'}
              examples: {game: {$ref: '#/components/examples/game'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/games/{game_id}/abort:
    post:
      tags: [lobby]
      operationId: abort_game
      summary: End a game with no winner
      description: The creator of a table of bots may do so at any time, and a player until every seat
        has had a turn or the first deal has ended. Once a rated game is dealt, that can cost a loss,
        which comes out of the next gains.
      security: [{token: [play]}]
      parameters: [{$ref: '#/components/parameters/game_id'}]
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Nothing'}
            examples: {nothing: {$ref: '#/components/examples/nothing'}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Game'}
              examples: {game: {$ref: '#/components/examples/game'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/games/{game_id}/rematch:
    post:
      tags: [lobby]
      operationId: rematch_game
      summary: Play the same table again
      description: The first of its players to ask creates the rematch, with the others' seats kept for
        them; whoever asks later joins it. One that was called off can be offered again.
      security: [{token: [play]}]
      parameters: [{$ref: '#/components/parameters/game_id'}]
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Rematch'}
            examples: {as_before: {$ref: '#/components/examples/as_before'}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Game'}
              examples: {game: {$ref: '#/components/examples/game'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/seeks:
    post:
      tags: [seeks]
      operationId: create_seek
      summary: Look for players who want the same game
      description: When there are enough, a game is made with a seat kept for each, and they `join` it.
        Asking again keeps your place, or gives the same game until you have joined it. You have one seek
        at a time. It lapses ten seconds after its last request, or when you hang up on one.
      security: [{token: [play]}]
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Seek'}
            examples: {gin: {$ref: '#/components/examples/gin'}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SeekReply'}
              examples: {found: {$ref: '#/components/examples/found'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
    get:
      tags: [seeks]
      operationId: list_seeks
      summary: The games that others are looking for, and in which they would meet you
      description: To meet them, post an item without its `waiting`. On a busy server this is a sample
        of at most 200 seekers.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/SeekList'}
              examples: {seeks: {$ref: '#/components/examples/seeks'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
    delete:
      tags: [seeks]
      operationId: withdraw_seek
      summary: Stop looking
      description: A game that was found for you, and that you have not joined, is declined.
      security: [{token: [play]}]
      responses:
        '204': {description: No Content}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/games/{game_id}:
    get:
      tags: [games]
      operationId: get_game
      summary: The game as you may see it
      description: Watching needs no token.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - in: query
        name: seat
        description: 'Once the game has finished: as this seat saw it, or `all` cards open.'
        schema: {type: string, pattern: '^([0-5]|all)$'}
        required: false
      - in: query
        name: at
        description: The game as it was after the event with this `seq`.
        schema: {type: integer, minimum: 1}
        required: false
      responses:
        '200':
          description: 'OK. With `Accept: text/plain`: The table, a `move:` line for each legal move,
            and a `next:` line with a path to read.'
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Game'}
              examples: {game: {$ref: '#/components/examples/game'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/games/{game_id}/moves:
    post:
      tags: [moves]
      operationId: play_move
      summary: Make a move, or several
      description: Any entry of `legal_moves` can be posted as it is.
      security: [{token: [play]}]
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/Idempotency-Key'}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MoveRequest'}
            examples:
              draw: {$ref: '#/components/examples/draw'}
              meld: {$ref: '#/components/examples/meld'}
              discard: {$ref: '#/components/examples/discard'}
              text: {$ref: '#/components/examples/text'}
              batch: {$ref: '#/components/examples/batch'}
      responses:
        '200':
          description: 'OK. With `Accept: text/plain`: What happened, and then the game as text.'
          content:
            application/json:
              schema: {$ref: '#/components/schemas/MoveReply'}
              examples: {after_a_draw: {$ref: '#/components/examples/after_a_draw'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/games/{game_id}/guide:
    get:
      tags: [guide]
      operationId: get_guide
      summary: What you can do now, in words, with remarks on your legal moves
      security: [{token: [read]}]
      parameters: [{$ref: '#/components/parameters/game_id'}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Guide'}
              examples: {guide: {$ref: '#/components/examples/guide'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/games/{game_id}/check:
    post:
      tags: [guide]
      operationId: check_move
      summary: Ask whether a move is legal
      description: It is not played.
      security: [{token: [read]}]
      parameters: [{$ref: '#/components/parameters/game_id'}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/MoveRequest'}
            examples:
              draw: {$ref: '#/components/examples/draw'}
              meld: {$ref: '#/components/examples/meld'}
              discard: {$ref: '#/components/examples/discard'}
              text: {$ref: '#/components/examples/text'}
              batch: {$ref: '#/components/examples/batch'}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Legality'}
              examples: {illegal: {$ref: '#/components/examples/illegal'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/games/{game_id}/events:
    get:
      tags: [events]
      operationId: list_events
      summary: The events of a game as you may see them
      description: With `wait`, this is a long poll.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - in: query
        name: seat
        description: 'Once the game has finished: as this seat saw it, or `all` cards open.'
        schema: {type: string, pattern: '^([0-5]|all)$'}
        required: false
      - in: query
        name: after
        description: Start after this `seq`.
        schema: {type: integer, default: 0, minimum: 0}
        required: false
      - in: query
        name: wait
        description: Hold an empty answer for up to this many seconds.
        schema: {type: number, default: 0.0, minimum: 0.0, maximum: 30.0}
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        description: The most items on a page.
        schema: {type: integer, default: 1000, minimum: 1, maximum: 1000}
        required: false
      responses:
        '200':
          description: 'OK. With `Accept: text/plain`: The events in words, the game if it is now your
            turn, and a `next:` line until the end.'
          content:
            application/json:
              schema: {$ref: '#/components/schemas/EventList'}
              examples: {events: {$ref: '#/components/examples/events'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/games/{game_id}/stream:
    get:
      tags: [events]
      operationId: stream_game
      summary: Follow a game
      description: Server-Sent Events whose `id` is the `seq` and whose `data` is the event. The stream
        has a comment line as its heartbeat, and closes after `game_ended`.
      parameters:
      - {$ref: '#/components/parameters/game_id'}
      - {$ref: '#/components/parameters/Last-Event-ID'}
      - in: query
        name: seat
        description: 'Once the game has finished: as this seat saw it, or `all` cards open.'
        schema: {type: string, pattern: '^([0-5]|all)$'}
        required: false
      - in: query
        name: after
        description: Start after this `seq`.
        schema: {type: integer, default: 0, minimum: 0}
        required: false
      responses:
        '200':
          description: OK
          content:
            text/event-stream:
              schema: {type: string}
              x-item-schema: {$ref: '#/components/schemas/Event'}
              example: |
                id: 5
                data: {"seq":5,"type":"card_drawn","at":"2026-01-31T12:00:00.000Z","seat":0,"source":"stock","card":"7D"}

                : heartbeat
        '204': {description: You have had `game_ended`. Do not connect again.}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/tournaments:
    post:
      tags: [tournaments]
      operationId: create_tournament
      summary: Set up a tournament
      description: You are its organiser, and play only if you enter it.
      security: [{token: [play]}]
      parameters: [{$ref: '#/components/parameters/Idempotency-Key'}]
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/NewTournament'}
            examples:
              an_evening: {$ref: '#/components/examples/an_evening'}
              a_league: {$ref: '#/components/examples/a_league'}
      responses:
        '201':
          description: Created
          headers:
            Location: {description: Its path., required: true, schema: {type: string}}
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Tournament'}
              examples: {tournament: {$ref: '#/components/examples/tournament'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
    get:
      tags: [tournaments]
      operationId: list_tournaments
      summary: List tournaments, the last to be set up first
      parameters:
      - in: query
        name: status
        schema: {$ref: '#/components/schemas/Status'}
        required: false
      - in: query
        name: variant
        schema: {$ref: '#/components/schemas/Variant'}
        required: false
      - in: query
        name: player
        description: 'A player''s id, or `me`: those that they organise or play in.'
        schema: {type: string, pattern: '^(me|[a-z0-9]{16})$'}
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        description: The most on a page, which never has more than 100.
        schema: {type: integer, default: 20, minimum: 1, maximum: 1000}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TournamentList'}
              examples: {tournaments: {$ref: '#/components/examples/tournaments'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/tournaments/{tournament_id}:
    get:
      tags: [tournaments]
      operationId: get_tournament
      summary: A tournament, with its standings and pairings
      description: Watching needs no token.
      parameters: [{$ref: '#/components/parameters/tournament_id'}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Tournament'}
              examples: {tournament: {$ref: '#/components/examples/tournament'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/tournaments/{tournament_id}/join:
    post:
      tags: [tournaments]
      operationId: join_tournament
      summary: Enter a tournament
      description: Each of your games then invites you, and you have to join it in time.
      security: [{token: [play]}]
      parameters: [{$ref: '#/components/parameters/tournament_id'}]
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/TournamentEntry'}
            examples: {with_an_entry_code: {$ref: '#/components/examples/with_an_entry_code'}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Tournament'}
              examples: {tournament: {$ref: '#/components/examples/tournament'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/tournaments/{tournament_id}/withdraw:
    post:
      tags: [tournaments]
      operationId: withdraw_from_tournament
      summary: Leave a tournament
      description: You lose your undecided games, and keep the points that you have.
      security: [{token: [play]}]
      parameters: [{$ref: '#/components/parameters/tournament_id'}]
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Nothing'}
            examples: {nothing: {$ref: '#/components/examples/nothing'}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Tournament'}
              examples: {tournament: {$ref: '#/components/examples/tournament'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/tournaments/{tournament_id}/start:
    post:
      tags: [tournaments]
      operationId: start_tournament
      summary: Start a tournament that you organise
      description: The reply waits up to two seconds for round 1.
      security: [{token: [play]}]
      parameters: [{$ref: '#/components/parameters/tournament_id'}]
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Nothing'}
            examples: {nothing: {$ref: '#/components/examples/nothing'}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Tournament'}
              examples: {tournament: {$ref: '#/components/examples/tournament'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/tournaments/{tournament_id}/cancel:
    post:
      tags: [tournaments]
      operationId: cancel_tournament
      summary: End a tournament that you organise
      description: Games that have started are played out on their own.
      security: [{token: [play]}]
      parameters: [{$ref: '#/components/parameters/tournament_id'}]
      requestBody:
        required: false
        content:
          application/json:
            schema: {$ref: '#/components/schemas/Nothing'}
            examples: {nothing: {$ref: '#/components/examples/nothing'}}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Tournament'}
              examples: {tournament: {$ref: '#/components/examples/tournament'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '413': {$ref: '#/components/responses/Error413'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/tournaments/{tournament_id}/events:
    get:
      tags: [tournaments]
      operationId: list_tournament_events
      summary: The events of a tournament
      description: With `wait`, this is a long poll.
      parameters:
      - {$ref: '#/components/parameters/tournament_id'}
      - in: query
        name: after
        description: Start after this `seq`.
        schema: {type: integer, default: 0, minimum: 0}
        required: false
      - in: query
        name: wait
        description: Hold an empty answer for up to this many seconds.
        schema: {type: number, default: 0.0, minimum: 0.0, maximum: 30.0}
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        description: The most items on a page.
        schema: {type: integer, default: 1000, minimum: 1, maximum: 1000}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TournamentEventList'}
              examples: {tournament_events: {$ref: '#/components/examples/tournament_events'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/tournaments/{tournament_id}/stream:
    get:
      tags: [tournaments]
      operationId: stream_tournament
      summary: Follow a tournament
      description: The stream is like a game's, and closes after `tournament_ended`.
      parameters:
      - {$ref: '#/components/parameters/tournament_id'}
      - {$ref: '#/components/parameters/Last-Event-ID'}
      - in: query
        name: after
        description: Start after this `seq`.
        schema: {type: integer, default: 0, minimum: 0}
        required: false
      responses:
        '200':
          description: OK
          content:
            text/event-stream:
              schema: {type: string}
              x-item-schema: {$ref: '#/components/schemas/TournamentEvent'}
              example: |
                id: 2
                data: {"seq":2,"type":"player_entered","at":"2026-01-31T12:00:00.000Z","player":"n5r2thq7d4kc6mxe"}

                : heartbeat
        '204': {description: You have had `tournament_ended`. Do not connect again.}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/tournaments/{tournament_id}/record:
    get:
      tags: [tournaments]
      operationId: get_tournament_record
      summary: The signed record of a finished tournament
      description: '`/v1/records` has those of its games.'
      parameters: [{$ref: '#/components/parameters/tournament_id'}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/TournamentRecord'}
              examples: {tournament_record: {$ref: '#/components/examples/tournament_record'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/leaderboard:
    get:
      tags: [ratings]
      operationId: get_leaderboard
      summary: The players and built-in bots of one variant, best first
      description: Later pages keep the order that the board had at the first.
      parameters:
      - in: query
        name: variant
        schema: {$ref: '#/components/schemas/Variant', default: rummy}
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        description: The most items on a page.
        schema: {type: integer, default: 50, minimum: 1, maximum: 1000}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Leaderboard'}
              examples: {leaders: {$ref: '#/components/examples/leaders'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/players/{player_id}/ratings:
    get:
      tags: [ratings]
      operationId: list_rating_changes
      summary: What each rated game of one variant did to a player's rating, newest first
      parameters:
      - {$ref: '#/components/parameters/player_id'}
      - in: query
        name: variant
        schema: {$ref: '#/components/schemas/Variant', default: rummy}
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema: {type: string}
        required: false
      - in: query
        name: limit
        description: The most items on a page.
        schema: {type: integer, default: 50, minimum: 1, maximum: 1000}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/RatingHistory'}
              examples: {rating_changes: {$ref: '#/components/examples/rating_changes'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/games/{game_id}/record:
    get:
      tags: [records]
      operationId: get_record
      summary: The signed record of a finished game
      parameters: [{$ref: '#/components/parameters/game_id'}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Record'}
              examples: {record: {$ref: '#/components/examples/record'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/records:
    get:
      tags: [records]
      operationId: list_records
      summary: Many records, one to a line, in the order in which their games ended
      parameters:
      - in: query
        name: variant
        schema: {$ref: '#/components/schemas/Variant'}
        required: false
      - in: query
        name: player
        description: A player's id, or `me`, which also finds invitations and unlisted games.
        schema: {type: string, pattern: '^(me|[a-z0-9]{16})$'}
        required: false
      - in: query
        name: tournament
        description: Only the games of the tournament with this id.
        schema: {type: string, pattern: '^[a-z0-9]{16}$'}
        required: false
      - in: query
        name: opponent
        description: 'With `player`: their games against this id, `me` or `bot:NAME`.'
        schema: {type: string, pattern: '^(me|[a-z0-9]{16}|bot:[a-z]+)$'}
        required: false
      - in: query
        name: played
        description: Only the games in which cards were dealt, or were not.
        schema: {type: boolean}
        required: false
      - in: query
        name: until
        description: Games that ended, or if unfinished were created, before this time.
        schema: {type: string, format: date-time}
        required: false
      - in: query
        name: since
        description: Games that ended at this time or later.
        schema: {type: string, format: date-time}
        required: false
      - in: query
        name: limit
        description: Stop after this many records.
        schema: {type: integer, minimum: 1}
        required: false
      responses:
        '200':
          description: OK
          content:
            application/x-ndjson:
              schema: {type: string}
              x-item-schema: {$ref: '#/components/schemas/Record'}
            text/plain:
              schema: {type: string, description: 'The same lines, labelled as text.'}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/keys:
    get:
      tags: [records]
      operationId: list_keys
      summary: Every key that this server has signed with
      description: Save the reply for `rommi verify --keys`.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/KeyList'}
              examples: {keys: {$ref: '#/components/examples/keys'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/games/{game_id}/review:
    post:
      tags: [reviews]
      operationId: request_review
      summary: Ask for the review of a finished game
      description: It is made once, and tried again if it `failed`.
      security: [{token: [play]}]
      parameters: [{$ref: '#/components/parameters/game_id'}]
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Review'}
              examples: {review: {$ref: '#/components/examples/review'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
    get:
      tags: [reviews]
      operationId: get_review
      summary: The review that a player has asked for
      description: Ask again while its `status` is `pending`.
      parameters: [{$ref: '#/components/parameters/game_id'}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Review'}
              examples: {review: {$ref: '#/components/examples/review'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/games/{game_id}/hint:
    get:
      tags: [reviews]
      operationId: get_hint
      summary: The best move and its reason
      description: For your turn, in an unrated game against built-in bots.
      security: [{token: [read]}]
      parameters: [{$ref: '#/components/parameters/game_id'}]
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Hint'}
              examples: {hint: {$ref: '#/components/examples/hint'}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '404': {$ref: '#/components/responses/Error404'}
        '409': {$ref: '#/components/responses/Error409'}
        '422': {$ref: '#/components/responses/Error422'}
        '429': {$ref: '#/components/responses/Error429'}
        '503': {$ref: '#/components/responses/Error503'}
  /v1/variants:
    get:
      tags: [catalog]
      operationId: list_variants
      summary: Each variant with its rules, their defaults and their ranges, and how to play it
      security: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/VariantList'}
              examples: {variants: {$ref: '#/components/examples/variants'}}
        '400': {$ref: '#/components/responses/Error400'}
        '422': {$ref: '#/components/responses/Error422'}
  /v1/bots:
    get:
      tags: [catalog]
      operationId: list_bots
      summary: The built-in bots
      security: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/BotList'}
              examples: {bots: {$ref: '#/components/examples/bots'}}
        '400': {$ref: '#/components/responses/Error400'}
        '422': {$ref: '#/components/responses/Error422'}
  /v1/server:
    get:
      tags: [catalog]
      operationId: get_server
      summary: This server's version, and how it is set up
      security: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/ServerFacts'}
              examples: {open_server: {$ref: '#/components/examples/open_server'}}
        '400': {$ref: '#/components/responses/Error400'}
        '422': {$ref: '#/components/responses/Error422'}
  /healthz:
    get:
      tags: [health]
      operationId: get_health
      summary: Whether this process is alive
      security: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Health'}
              examples: {healthy: {$ref: '#/components/examples/healthy'}}
        '400': {$ref: '#/components/responses/Error400'}
        '422': {$ref: '#/components/responses/Error422'}
  /readyz:
    get:
      tags: [health]
      operationId: get_readiness
      summary: Whether the store takes moves, and a worker and a dispatcher are running
      security: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema: {$ref: '#/components/schemas/Health'}
              examples: {healthy: {$ref: '#/components/examples/healthy'}}
        '400': {$ref: '#/components/responses/Error400'}
        '422': {$ref: '#/components/responses/Error422'}
        '503': {$ref: '#/components/responses/Error503'}
  /metrics:
    get:
      tags: [health]
      operationId: get_metrics
      summary: Metrics for Prometheus
      description: The bearer token is the operator's `ROMMI_METRICS_TOKEN`.
      security: [{token: []}]
      responses:
        '200': {description: OK, content: {text/plain: {schema: {type: string}}}}
        '400': {$ref: '#/components/responses/Error400'}
        '401': {$ref: '#/components/responses/Error401'}
        '403': {$ref: '#/components/responses/Error403'}
        '422': {$ref: '#/components/responses/Error422'}
webhooks:
  notice:
    post:
      operationId: receive_notice
      summary: A notice, as it is sent to a player's webhook
      description: It is signed as the Standard Webhooks specification says.
      tags: [webhooks]
      security: []
      parameters:
      - in: header
        name: webhook-id
        required: true
        schema: {type: string}
      - in: header
        name: webhook-timestamp
        required: true
        schema: {type: string}
      - in: header
        name: webhook-signature
        required: true
        schema: {type: string}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: '#/components/schemas/WebhookNotice'}
            example:
              type: your_turn
              game: k3v6x2m7q4tb5wza
              version: 4
              player: n5r2thq7d4kc6mxe
              timestamp: '2026-01-31T12:00:00.000Z'
      responses:
        2XX: {description: Delivered.}
        '410': {description: Switches the webhook off.}
        default: {description: 'It is sent again later, with the same `webhook-id`.'}
components:
  schemas:
    Card:
      type: string
      description: 'A rank and a suit, or `JK`. On the table a joker says what it stands for: `JK:5H`
        in a run, `JK:5` in a set.'
      pattern: ^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$
      examples: [TH, JK, 'JK:5H', 'JK:5']
    CardInput:
      type: string
      description: A `Card`. A request may also use lower case, `10`, suit signs and `joker`.
      pattern: ^\s*(([2-9ATJQKatjqk]|10)[CDHScdhs♣♦♥♠♧♢♡♤][\uFE0E\uFE0F]?|[Jj]([Kk]|[Oo][Kk][Ee][Rr])(:([2-9ATJQKatjqk]|10)([CDHScdhs♣♦♥♠♧♢♡♤][\uFE0E\uFE0F]?)?)?)\s*$
      examples: [TH, 10h, T♥, 'joker:5h']
    Variant:
      type: string
      description: A game of the Rummy family. `GET /v1/variants` describes each.
      enum: [rummy, gin, rummy500, romme, indian]
    Status:
      type: string
      description: A game or a tournament is `open` until it starts.
      enum: [open, active, finished]
    Phase:
      type: string
      description: What a deal waits for. In `scoring` the server is about to score it or to end the game.
        `upcard` is Gin's offer of the first upcard.
      enum: [upcard, draw, play, scoring, over]
    Source:
      type: string
      description: The pile that a card is drawn from.
      enum: [stock, discard]
    EndReason:
      type: string
      description: Why a game ended.
      enum: [target_reached, deals_played, resigned, abandoned, cancelled, aborted]
    Rules:
      type: object
      description: A request names the rules that it changes, and only those that its variant has.
      properties:
        target_score:
          type: [integer, 'null']
          minimum: 1
          maximum: 10000
          description: 'It differs by variant: see `GET /v1/variants`.'
        deals:
          type: [integer, 'null']
          minimum: 1
          maximum: 500
          description: 'Play this many deals, in place of a target score. Default: `null`.'
        max_turns:
          type: integer
          minimum: 1
          maximum: 1000
          description: 'After this many discards a deal ends with no winner. Default: `200`.'
        turn_seconds:
          type: [integer, 'null']
          minimum: 1
          maximum: 604800
          description: 'After this long the server plays your turn. Three timeouts in a row resign you.
            Default: `null`.'
        decks:
          type: integer
          minimum: 1
          maximum: 2
          description: 'Packs of 52 cards, shuffled together. In rummy only. Default: `1`.'
        jokers:
          type: integer
          minimum: 0
          maximum: 6
          description: 'It differs by variant: see `GET /v1/variants`.'
        ace:
          type: string
          enum: [either, low, around]
          description: 'Where an ace goes in a run. In rummy, romme only. Default: `"either"`.'
        multiple_melds:
          type: boolean
          description: 'You may lay down any number of melds in a turn, not just one. In rummy only. Default:
            `false`.'
        meld_before_lay_off:
          type: boolean
          description: 'You may lay off or swap a joker only once you have laid a meld of your own. In
            rummy only. Default: `false`.'
        distinct_suits:
          type: boolean
          description: 'A set cannot have the same suit twice. In rummy only. Default: `false`.'
        final_discard:
          type: boolean
          description: 'To go out, you have to discard your last card. In rummy, rummy500 only. Default:
            `false`.'
        rummy_bonus:
          type: boolean
          description: 'It differs by variant: see `GET /v1/variants`.'
        empty_stock:
          type: string
          enum: [turn_over, reshuffle, block]
          description: 'What drawing from the empty stock does. In rummy only. Default: `"turn_over"`.'
        knock_limit:
          type: integer
          minimum: 0
          maximum: 100
          description: 'The most deadwood with which you may knock. In gin only. Default: `10`.'
        gin_bonus:
          type: integer
          minimum: 0
          maximum: 1000
          description: 'Extra points for a knock with no deadwood. In gin only. Default: `25`.'
        undercut_bonus:
          type: integer
          minimum: 0
          maximum: 1000
          description: 'Extra points if the knocker''s deadwood is not the lower. In gin only. Default:
            `25`.'
        game_bonus:
          type: integer
          minimum: 0
          maximum: 1000
          description: 'Points that the winner adds at the end. In gin only. Default: `0`.'
        box_bonus:
          type: integer
          minimum: 0
          maximum: 1000
          description: 'Points for each deal won, added at the end. In gin only. Default: `0`.'
        oklahoma:
          type: boolean
          description: 'The first upcard''s points are the knock limit; an ace allows only gin. In gin
            only. Default: `false`.'
        spades_double:
          type: boolean
          description: 'A deal whose first upcard is a spade scores double. In gin only. Default: `false`.'
        flat_values:
          type: boolean
          description: 'Two to nine, and an ace at the low end of a run, count 5 each. In rummy500 only.
            Default: `false`.'
        first_meld:
          type: integer
          minimum: 0
          maximum: 100
          description: 'What your first melds have to total, all in one turn. In romme only. Default:
            `40`.'
        first_drop:
          type: integer
          minimum: 0
          maximum: 80
          description: 'What dropping costs on your first turn. In indian only. Default: `20`.'
        later_drop:
          type: integer
          minimum: 0
          maximum: 80
          description: 'What dropping costs after your first turn. In indian only. Default: `40`.'
    Player:
      type: object
      description: A person or a program with an account. Only a record has the name that they had then.
      required: [id, name]
      properties:
        id: {type: string}
        name: {type: string}
        tag:
          type: string
          description: 'Tells equal names apart: the first six characters of `id`. Games and standings
            have it where two names look alike.'
        program:
          type: boolean
          description: There, and true, if the account says that it is a program.
        deleted:
          type: boolean
          description: There, and true, if the account has been deleted.
    Seat:
      type: object
      description: A place at the table. It is empty while `player` and `bot` are both null.
      required: [seat, player, bot, reserved_for, cards, score, place, dropped, out, resigned, forfeited,
        missed_turns, declined]
      properties:
        seat: {type: integer, description: 'From 0, clockwise.'}
        player: {anyOf: [{$ref: '#/components/schemas/Player'}, {type: 'null'}]}
        bot: {type: [string, 'null'], description: The name of a built-in bot.}
        reserved_for:
          type: [string, 'null']
          description: The id of the player for whom this empty seat is kept.
        invitee:
          description: That player, while `reserved_for` is not null.
          $ref: '#/components/schemas/Player'
        cards: {type: integer, description: How many cards the seat holds.}
        score: {type: integer}
        place:
          type: [integer, 'null']
          description: From 1, and shared in a tie. Null until the game has a winner.
        dropped:
          type: boolean
          description: It has left this deal, and its turns are skipped.
        out:
          type: boolean
          description: Its score has put it out of the game, and it gets no more cards.
        resigned: {type: boolean}
        forfeited: {type: boolean, description: It was the clock that resigned this seat.}
        missed_turns:
          type: integer
          description: Timeouts in a row. The third resigns the seat.
        declined:
          type: boolean
          description: The player for whom the seat was kept has refused it.
    Meld:
      type: object
      description: A set or a run on the table.
      required: [id, seat, kind, cards]
      properties:
        id: {type: integer, description: From 0 in each deal.}
        seat: {type: integer, description: Who laid it.}
        kind: {type: string, enum: [set, run]}
        cards:
          type: array
          description: A run from its low end; a set in suit order, jokers last.
          items: {$ref: '#/components/schemas/Card'}
    ScoreLine:
      type: object
      description: One term of a sum of points.
      required: [label, points]
      properties:
        label:
          type: string
          description: For people, such as `deadwood 8 - 2` or `undercut bonus`.
        points: {type: integer}
    SeatScore:
      type: object
      description: What a deal adds to one seat's total.
      required: [points, lines]
      properties:
        points: {type: integer}
        lines:
          type: array
          description: They add up to `points`.
          items: {$ref: '#/components/schemas/ScoreLine'}
    Score:
      type: object
      description: How a deal's points come about. `points` and `lines` are the winner's.
      required: [points, lines, winner, seats, hands, values, reason]
      properties:
        points: {type: integer}
        lines:
          type: array
          description: They add up to `points`.
          items: {$ref: '#/components/schemas/ScoreLine'}
        winner:
          type: [integer, 'null']
          description: The seat that went out, declared or was left, or won at Gin. Null if none did.
        seats:
          type: array
          description: By seat.
          items: {$ref: '#/components/schemas/SeatScore'}
        hands:
          type: array
          description: 'By seat: the points in the cards that count against it.'
          items: {type: integer}
        values:
          type: object
          description: 'For each card that is left in a hand: its points there.'
          additionalProperties: {type: integer}
        reason:
          type: [string, 'null']
          description: 'If nobody won the deal: why, as a sentence for people.'
    Deal:
      type: object
      description: The deal in play, or the last one of a finished game.
      required: [number, first_seq, dealer, turn, phase, deadline, hand, stock, discard, spread, melds,
        score, terms]
      properties:
        number: {type: integer, description: From 1.}
        first_seq: {type: integer, description: The `seq` of this deal's `deal_started`.}
        dealer: {type: integer}
        turn: {type: [integer, 'null'], description: The seat that has to move.}
        phase: {$ref: '#/components/schemas/Phase'}
        deadline:
          type: [string, 'null']
          description: When the turn clock runs out.
          format: date-time
        hand:
          type: [array, 'null']
          description: Your own cards. Null for a spectator.
          items: {$ref: '#/components/schemas/Card'}
        hands:
          type: array
          description: 'With `?seat=all`: every seat''s cards.'
          items: {type: array, items: {$ref: '#/components/schemas/Card'}}
        stock: {type: integer, description: How many cards the stock holds.}
        discard:
          type: array
          description: From the bottom to the top.
          items: {$ref: '#/components/schemas/Card'}
        spread:
          type: boolean
          description: A draw may reach below the top of the pile, so show all of it.
        melds: {type: array, items: {$ref: '#/components/schemas/Meld'}}
        score:
          description: Null until the deal has ended.
          anyOf: [{$ref: '#/components/schemas/Score'}, {type: 'null'}]
        terms:
          type: array
          description: Sentences for people about this deal, such as what is wild.
          items: {type: string}
        table_points:
          type: array
          description: '500 Rummy: what each seat has put on the table.'
          items: {type: integer}
        wild:
          $ref: '#/components/schemas/Card'
          description: 'Indian Rummy: the card that was shown and set aside.'
        wild_cards:
          type: array
          description: 'Indian Rummy: each card that is wild in this deal.'
          items: {$ref: '#/components/schemas/Card'}
        knock_limit:
          type: integer
          description: 'Gin: the most deadwood for a knock in this deal.'
        doubled:
          type: boolean
          description: 'Gin: under `spades_double`, whether this deal scores double.'
        best_melds:
          type: [array, 'null']
          description: 'Gin and Indian Rummy: your melds with the least deadwood.'
          items: {type: array, items: {$ref: '#/components/schemas/Card'}}
        deadwood:
          type: [integer, 'null']
          description: The points that `best_melds` leave.
    Result:
      type: object
      description: How a deal was scored.
      required: [deal, winner, points, added, reason]
      properties:
        deal: {type: integer}
        winner:
          type: [integer, 'null']
          description: The seat that went out, declared or was left, or won at Gin. Null if none did.
        points: {type: integer, description: What the winner added.}
        added:
          type: array
          description: 'By seat: what the deal added to its total.'
          items: {type: integer}
        reason:
          type: string
          description: '`went_out` or `blocked`; in Gin also `knock`, `gin` or `undercut`, in 500 Rummy
            `stock_empty`, and in Indian Rummy `declared` or `dropped`.'
    Bonus:
      type: object
      description: Points that a seat added at the end of the game.
      required: [label, points, seat]
      properties:
        label:
          type: string
          description: For people, such as `deadwood 8 - 2` or `undercut bonus`.
        points: {type: integer}
        seat: {type: integer}
    Fixture:
      type: object
      description: The tournament that a game belongs to.
      required: [id, round, join_by]
      properties:
        id: {type: string, description: The id of the tournament.}
        round: {type: integer}
        join_by:
          type: string
          description: A player who has not joined the game by then loses it.
          format: date-time
    Game:
      type: object
      description: A game, as the caller may see it.
      required: [id, variant, wins, status, version, practice, rated, rules, commitment, creator, auto_start,
        starts_when_full, abortable, listed, created_at, updated_at, you, seats, deal, legal_moves, results,
        bonuses, winners, end_reason, tournament, rematch_of, rematch]
      properties:
        id: {type: string}
        variant: {type: string}
        wins:
          type: string
          enum: [highest, lowest]
          description: Which total wins.
        status: {$ref: '#/components/schemas/Status'}
        version: {type: integer, description: The `seq` of the last event.}
        practice:
          type: boolean
          description: Its cards may have been fixed in advance. It is never rated.
        rated:
          type: boolean
          description: Whether the game counts for ratings, as things stand.
        rules:
          description: Every rule that the variant had when the game was created.
          $ref: '#/components/schemas/Rules'
        commitment: {type: string, description: 'The SHA-256 of the seed, in hex.'}
        creator:
          type: [string, 'null']
          description: The id of the player who created the game.
        auto_start: {type: boolean}
        starts_when_full:
          type: boolean
          description: The creator sent `when_full` while seats were open.
        abortable:
          type: boolean
          description: Whether you may abort it; at a table of bots, whether its creator may.
        listed: {type: boolean}
        created_at: {type: string, format: date-time}
        updated_at:
          type: string
          description: The time of the last event.
          format: date-time
        you: {type: [integer, 'null'], description: Your seat. Null for a spectator.}
        seats: {type: array, items: {$ref: '#/components/schemas/Seat'}}
        deal:
          description: Null before the start.
          anyOf: [{$ref: '#/components/schemas/Deal'}, {type: 'null'}]
        legal_moves:
          type: array
          description: All that you can post now, but for `resign`. Empty out of turn.
          items: {$ref: '#/components/schemas/Move'}
        results:
          type: array
          description: The last 20 deals that were scored.
          items: {$ref: '#/components/schemas/Result'}
        bonuses:
          type: array
          description: What the final scores have beyond the points of the deals.
          items: {$ref: '#/components/schemas/Bonus'}
        winners: {type: array, description: Seats., items: {type: integer}}
        end_reason:
          anyOf: [{$ref: '#/components/schemas/EndReason'}, {type: 'null'}]
          description: Null until the end.
        tournament:
          description: Null unless a tournament has paired it.
          anyOf: [{$ref: '#/components/schemas/Fixture'}, {type: 'null'}]
        rematch_of:
          type: [string, 'null']
          description: The id of the game that this is the rematch of.
        rematch:
          type: [string, 'null']
          description: The id of this game's rematch, unless that was called off.
    GameList:
      type: object
      description: Games, newest first.
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Game'}}
        next:
          type: [string, 'null']
          description: The `cursor` of the next page, if there is one.
    MoveReply:
      type: object
      description: What a move or a batch led to.
      required: [events, game]
      properties:
        events:
          type: array
          description: What the request made happen.
          items: {$ref: '#/components/schemas/Event'}
        game:
          description: The game right after those events.
          $ref: '#/components/schemas/Game'
    MoveNote:
      type: object
      description: A remark on one legal move.
      required: [move, note, confirm, deadwood]
      properties:
        move: {$ref: '#/components/schemas/Move'}
        note: {type: string, description: 'A few words, such as `Leaves 8 deadwood`.'}
        confirm:
          type: [string, 'null']
          description: A question to ask before playing the move.
        deadwood:
          type: [integer, 'null']
          description: 'Gin and Indian Rummy: the deadwood that the move leaves.'
    Guide:
      type: object
      description: Sentences for a player. They name cards as moves do, such as `TH`.
      required: [version, prompt, duty, warning, moves]
      properties:
        version:
          type: integer
          description: The `version` of the game that this is about.
        prompt: {type: string, description: What you can do now.}
        duty:
          type: [string, 'null']
          description: What you have to do before you may end your turn.
        warning: {type: [string, 'null'], description: What you should know first.}
        moves:
          type: array
          description: For the legal moves about which there is something to say.
          items: {$ref: '#/components/schemas/MoveNote'}
    Legality:
      type: object
      description: Whether a move would be accepted now, and if not, why.
      required: [legal, code, detail]
      properties:
        legal: {type: boolean}
        code:
          type: [string, 'null']
          description: The code that posting the move would be refused with.
        detail: {type: [string, 'null'], description: 'The reason, for a person.'}
        readings:
          type: array
          description: 'With `ambiguous_joker`: what the cards could be.'
          items: {type: array, items: {$ref: '#/components/schemas/Card'}}
    EventList:
      type: object
      description: Events, oldest first.
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Event'}}
        next:
          type: [string, 'null']
          description: The `cursor` of the next page, if there is one.
    NewPlayer:
      type: object
      description: A new account, with its token.
      required: [id, name, tag, token]
      properties:
        id: {type: string}
        name: {type: string}
        tag:
          type: string
          description: 'Tells equal names apart: the first six characters of `id`.'
        program:
          type: boolean
          description: There, and true, if the account says that it is a program.
        deleted:
          type: boolean
          description: There, and true, if the account has been deleted.
        token:
          type: string
          description: 'Shown this once. Send it as `Authorization: Bearer TOKEN`.'
    Notice:
      type: object
      description: The `data` of a message on a player's stream.
      required: [type, game, version]
      properties:
        type:
          type: string
          enum: [invited, declined, started, your_turn, ended]
        game: {type: string, description: The id of the game.}
        version:
          type: integer
          description: The `version` of the game when this was sent.
    ListedPlayer:
      type: object
      description: A player, with what tells them from their namesakes.
      required: [id, name, tag, created_at]
      properties:
        id: {type: string}
        name: {type: string}
        tag:
          type: string
          description: 'Tells equal names apart: the first six characters of `id`.'
        program:
          type: boolean
          description: There, and true, if the account says that it is a program.
        deleted:
          type: boolean
          description: There, and true, if the account has been deleted.
        created_at: {type: string, format: date-time}
    PlayerList:
      type: object
      description: Players.
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/ListedPlayer'}}
        next:
          type: [string, 'null']
          description: The `cursor` of the next page, if there is one.
    Rating:
      type: object
      description: A standing in one variant.
      required: [variant, rating, mu, sigma, owed, games, wins, provisional]
      properties:
        variant: {type: string}
        rating:
          type: number
          description: From 0, the rating of `greedy`. A lead of 50 wins ten games to one.
        mu: {type: number, description: '`rating` plus three times `sigma`.'}
        sigma:
          type: number
          description: How far luck typically takes a rating from its true value.
        owed:
          type: number
          description: Deferred losses, which will come out of the next gains.
        games:
          type: integer
          description: Rated games, with those that the player aborted.
        wins: {type: integer, description: 'Rated games won, alone or not.'}
        provisional:
          type: boolean
          description: True until the player is established, by an invitation or by their results.
    Profile:
      type: object
      description: A player with their results.
      required: [id, name, tag, program, banned, created_at, games, wins, ratings]
      properties:
        id: {type: string}
        name: {type: string}
        tag:
          type: string
          description: 'Tells equal names apart: the first six characters of `id`.'
        program:
          type: boolean
          description: Whether the account says that it is a program.
        banned: {type: boolean}
        created_at: {type: string, format: date-time}
        games: {type: integer, description: 'Rated games, of all variants.'}
        wins: {type: integer}
        ratings:
          type: array
          description: One for each variant with a rated game.
          items: {$ref: '#/components/schemas/Rating'}
    Token:
      type: object
      description: A token, without its secret.
      required: [scopes, expires_at, id, label, client_id, created_at, current]
      properties:
        scopes:
          type: array
          description: 'What it may do: `read`, `play` or `account`.'
          items: {type: string}
        expires_at:
          type: [string, 'null']
          description: Null if it never expires.
          format: date-time
        id: {type: string}
        label: {type: string, description: 'For an app''s token, the origin that got it.'}
        client_id:
          type: [string, 'null']
          description: What the app called itself, if it got the token by OAuth.
        created_at: {type: string, format: date-time}
        current: {type: boolean, description: Whether this request was made with it.}
    Recovery:
      type: object
      description: Your recovery code, without its secret.
      required: [created_at]
      properties:
        created_at:
          type: [string, 'null']
          description: Null if you have none, or have used it.
          format: date-time
    Webhook:
      type: object
      description: A webhook without its secret, and how its deliveries stand.
      required: [url, enabled, waiting, failures, error, next_attempt_at, delivered_at]
      properties:
        url: {type: string}
        enabled:
          type: boolean
          description: False after an answer of 410, or while this server has webhooks off.
        waiting: {type: integer, description: The notices that have yet to be delivered.}
        failures:
          type: integer
          description: The attempts that have failed since the last delivery.
        error:
          type: [string, 'null']
          description: Why the last attempt failed, if it did.
        next_attempt_at:
          type: [string, 'null']
          description: The latest time for the next attempt.
          format: date-time
        delivered_at:
          type: [string, 'null']
          description: When a notice was last delivered.
          format: date-time
    Competitor:
      type: object
      description: A player or a built-in bot.
      required: [player, bot]
      properties:
        player: {anyOf: [{$ref: '#/components/schemas/Player'}, {type: 'null'}]}
        bot: {type: [string, 'null'], description: The name of a built-in bot.}
    ExportedRatingChange:
      type: object
      description: What one game did to the rating in its variant.
      required: [at, change, variant]
      properties:
        at: {type: string, description: When the game ended., format: date-time}
        change: {type: number}
        game: {type: string, description: The id of the game.}
        rating: {type: number, description: After the game.}
        provisional:
          type: boolean
          description: True until the player is established, by an invitation or by their results.
        opponents:
          type: array
          description: The other seats, in order.
          items: {$ref: '#/components/schemas/Competitor'}
        result: {type: string, enum: [won, lost, aborted]}
        place: {type: integer, description: From 1. Seats can share one.}
        reason:
          type: [string, 'null']
          enum: [opponents_left, opponents_provisional, deferred, repaid, as_expected, established, null]
          description: Why `change` is 0, or is unusual.
        variant: {type: string}
    UnfinishedGame:
      type: object
      description: A game and its events, as the player sees them.
      required: [game, events]
      properties:
        game: {$ref: '#/components/schemas/Game'}
        events: {type: array, items: {$ref: '#/components/schemas/Event'}}
    CommittedName:
      type: object
      description: What proves the name in one event.
      required: [seq, commitment, salt]
      properties:
        seq: {type: integer, description: The event.}
        commitment:
          type: string
          description: HMAC-SHA256 of the name in UTF-8, keyed with the salt, in hex.
        salt:
          type: [string, 'null']
          description: 32 bytes in hex. Null if the name is withheld, as a deleted one is.
    Signature:
      type: object
      description: The server's signature, by the key with this id.
      required: [key_id, value]
      properties:
        key_id: {type: string}
        value:
          type: string
          description: Ed25519, in Base64, of the RFC 8785 form of the record without `signature`, and
            without the `salt` and the player's `name` of each item of `names`.
    Record:
      type: object
      description: A finished game, signed. `rommi verify` checks it.
      required: [format, game, events, signature]
      properties:
        format: {type: integer, description: The version of this layout.}
        game: {type: string, description: The id of the game.}
        events:
          type: array
          description: The whole log, with nothing hidden.
          items: {$ref: '#/components/schemas/Event'}
        names:
          type: array
          description: From `format` 2 on.
          items: {$ref: '#/components/schemas/CommittedName'}
        signature: {$ref: '#/components/schemas/Signature'}
    Decision:
      type: object
      description: A draw, or all the moves that follow a draw in one turn.
      required: [seq, seat, played, best, played_after, best_after, loss, grade, why]
      properties:
        seq: {type: integer, description: The first event of `played`.}
        seat: {type: integer}
        played:
          $ref: '#/components/schemas/Move'
          description: The first move that was not the best.
        best:
          $ref: '#/components/schemas/Move'
          description: It is `played` if nothing was lost.
        played_after:
          type: array
          description: The rest of the turn, after `played`.
          items: {$ref: '#/components/schemas/Move'}
        best_after:
          type: array
          description: The rest of the turn, after `best`.
          items: {$ref: '#/components/schemas/Move'}
        loss:
          type: number
          description: How much of the seat's chance of winning the game was lost, from 0 to 1.
        grade: {type: string, enum: [good, inaccuracy, mistake, blunder]}
        why:
          type: string
          description: The reason for `best`. It names cards as moves do, such as `TH`.
    WinningChances:
      type: object
      description: Each seat's chance of winning the game after one event, between equal players.
      required: [seq, win]
      properties:
        seq: {type: integer}
        win: {type: array, description: By seat., items: {type: number}}
    GradeCounts:
      type: object
      description: How many decisions had each grade.
      required: [good, inaccuracy, mistake, blunder]
      properties:
        good: {type: integer}
        inaccuracy: {type: integer}
        mistake: {type: integer}
        blunder: {type: integer}
    SeatReview:
      type: object
      description: How well a seat played, and how good its cards were.
      required: [seat, mean_loss, grades, luck, hands]
      properties:
        seat: {type: integer}
        mean_loss: {type: number, description: Over its decisions; 0 if it had none.}
        grades: {$ref: '#/components/schemas/GradeCounts'}
        luck:
          type: number
          description: The share of fair shuffles that would have dealt it worse hands.
        hands:
          type: array
          description: For each deal, the share of fair hands that are worse than its own.
          items: {type: number}
    Review:
      type: object
      description: What each decision cost, who was winning, and the luck. Its lists are empty until `done`.
      required: [status, game, complete, decisions, chances, seats]
      properties:
        status: {type: string, enum: [pending, done, failed]}
        why:
          type: string
          description: Why it `failed`. Any player can ask for it again.
        game: {type: string}
        complete:
          type: boolean
          description: Whether it reaches the end. A server reviews 10,000 events at most.
        decisions: {type: array, items: {$ref: '#/components/schemas/Decision'}}
        chances: {type: array, items: {$ref: '#/components/schemas/WinningChances'}}
        seats: {type: array, items: {$ref: '#/components/schemas/SeatReview'}}
    TournamentStanding:
      type: object
      description: A player's place in a tournament.
      required: [rank, points, tie_breaks, withdrawn, player]
      properties:
        rank:
          type: integer
          description: From 1. Players who are equal in everything share it.
        points: {type: number}
        tie_breaks:
          type: array
          description: Buchholz in a Swiss or Sonneborn-Berger in a round robin, and the sum of the margins.
          items: {type: number}
        withdrawn: {type: boolean}
        player: {$ref: '#/components/schemas/Player'}
    Pairing:
      type: object
      description: Who meets whom, and with what result.
      required: [players, game, round, points, reason, margin, void]
      properties:
        players:
          type: array
          description: Their ids, by seat. Seat 1 deals first. A bye has one.
          items: {type: string}
        game:
          type: [string, 'null']
          description: Null for a bye, and if a player had withdrawn before the round.
        round: {type: integer}
        points:
          type: [array, 'null']
          description: By seat. Null until it is decided.
          items: {type: number}
        reason:
          type: [string, 'null']
          enum: [played, walkover, bye, null]
          description: Null until it is decided.
        margin:
          type: [integer, 'null']
          description: By how many game points the first player did better.
        void:
          type: boolean
          description: The operator has voided the game, so it gives nobody anything.
    Tournament:
      type: object
      description: A tournament, which everybody sees alike.
      required: [name, organiser, variant, rules, rated, format, rounds, simultaneous, starts_at, join_seconds,
        programs, needs_entry_code, commitment, id, status, version, round, players, max_players, entered,
        end_reason, created_at, updated_at, standings, pairings]
      properties:
        name: {type: string}
        organiser: {type: string, description: The id of the player who set it up.}
        variant: {type: string}
        rules: {$ref: '#/components/schemas/Rules'}
        rated: {type: boolean}
        format: {type: string, enum: [swiss, round_robin]}
        rounds:
          type: [integer, 'null']
          description: Null before the start, unless the organiser chose it.
        simultaneous: {type: boolean}
        starts_at:
          type: [string, 'null']
          description: Null if it starts when the organiser says.
          format: date-time
        join_seconds: {type: integer}
        programs: {type: boolean, description: Whether programs may enter.}
        needs_entry_code: {type: boolean}
        commitment:
          type: string
          description: The SHA-256, in hex, of the seed that draws its lots.
        id: {type: string}
        status: {$ref: '#/components/schemas/Status'}
        version: {type: integer, description: The `seq` of the last event.}
        round: {type: integer, description: 'The last round that has started, or 0.'}
        players: {type: integer, description: How many the standings have.}
        max_players: {type: integer}
        entered:
          type: boolean
          description: Whether you have entered, and not withdrawn.
        end_reason:
          type: [string, 'null']
          enum: [completed, no_pairing, too_few_players, cancelled, abandoned, null]
          description: Null until the end.
        created_at: {type: string, format: date-time}
        updated_at:
          type: string
          description: The time of the last event.
          format: date-time
        standings:
          type: array
          description: The best first.
          items: {$ref: '#/components/schemas/TournamentStanding'}
        pairings:
          type: array
          description: Of all rounds that have started.
          items: {$ref: '#/components/schemas/Pairing'}
    TournamentRecord:
      type: object
      description: A finished tournament, signed. `rommi verify` checks it against its games' records.
      required: [format, tournament, events, signature]
      properties:
        format: {type: integer, description: The version of this layout.}
        tournament: {type: string, description: The id of the tournament.}
        events:
          type: array
          description: The whole log.
          items: {$ref: '#/components/schemas/TournamentEvent'}
        signature: {$ref: '#/components/schemas/Signature'}
    OperatorAct:
      type: object
      description: What the operator did to the account, or to one of its games.
      required: [at, act, target, reason]
      properties:
        at: {type: string, format: date-time}
        act:
          type: string
          enum: [ban, unban, rename, delete, abort, void, invite, recover, cancel]
        target: {type: string, description: 'The id of the player, or of the game.'}
        reason:
          type: [string, 'null']
          description: Null for a game, since it may be about another player.
    Export:
      type: object
      description: A player's data, without any secret or hash.
      required: [format, exported_at, profile, names, tokens, recovery, webhook, blocks, rating_changes,
        unfinished_games, records, reviews, tournaments, tournament_records, operator_acts]
      properties:
        format: {type: integer, description: The version of this layout.}
        exported_at: {type: string, format: date-time}
        profile: {$ref: '#/components/schemas/Profile'}
        names:
          type: array
          description: The present name, and the earlier ones that are kept for records.
          items: {type: string}
        tokens: {type: array, items: {$ref: '#/components/schemas/Token'}}
        recovery: {$ref: '#/components/schemas/Recovery'}
        webhook: {anyOf: [{$ref: '#/components/schemas/Webhook'}, {type: 'null'}]}
        blocks: {type: array, items: {$ref: '#/components/schemas/ListedPlayer'}}
        rating_changes:
          type: array
          description: Of each variant, oldest first.
          items: {$ref: '#/components/schemas/ExportedRatingChange'}
        unfinished_games:
          type: array
          description: With open invitations.
          items: {$ref: '#/components/schemas/UnfinishedGame'}
        records:
          type: array
          description: Of the finished games, oldest first.
          items: {$ref: '#/components/schemas/Record'}
        reviews:
          type: array
          description: Of those games, whoever asked for them.
          items: {$ref: '#/components/schemas/Review'}
        tournaments:
          type: array
          description: Those that the player organises or is in.
          items: {$ref: '#/components/schemas/Tournament'}
        tournament_records: {type: array, items: {$ref: '#/components/schemas/TournamentRecord'}}
        operator_acts: {type: array, items: {$ref: '#/components/schemas/OperatorAct'}}
    NewToken:
      type: object
      description: A token to replace the one that asked for it.
      required: [token]
      properties:
        token:
          type: string
          description: The old token stops working when this one is first used.
    AddedToken:
      type: object
      description: A token beside the account's others.
      required: [scopes, expires_at, id, token, player]
      properties:
        scopes:
          type: array
          description: 'What it may do: `read`, `play` or `account`.'
          items: {type: string}
        expires_at:
          type: [string, 'null']
          description: Null if it never expires.
          format: date-time
        id: {type: string}
        token: {type: string, description: Shown this once.}
        player: {$ref: '#/components/schemas/Player'}
    TokenList:
      type: object
      description: The tokens, oldest first, on one page.
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/Token'}}
        next:
          type: [string, 'null']
          description: The `cursor` of the next page, if there is one.
    DeviceCode:
      type: object
      description: A code that `POST /v1/tokens` trades for a token. Whoever has it gets into the account.
      required: [code, expires_at]
      properties:
        code: {type: string}
        expires_at: {type: string, format: date-time}
    RecoveryCode:
      type: object
      description: A code that `POST /v1/tokens` trades for a token. Keep it apart from your devices.
      required: [code]
      properties:
        code:
          type: string
          description: Shown this once. Whoever has it gets into the account.
    Consent:
      type: object
      description: What a player has to know before they allow an app in.
      required: [origin, scopes, error, refusal_url]
      properties:
        origin:
          type: string
          description: 'Who will get the token: a site, or the scheme of a native app.'
        scopes:
          type: array
          description: What the token could do.
          items: {type: string}
        error:
          type: [string, 'null']
          description: Why the request cannot be granted, if it cannot.
        refusal_url:
          type: string
          description: Where to send a player who refuses, or who is shown the `error`.
    Authorization:
      type: object
      description: A player's consent.
      required: [url]
      properties:
        url:
          type: string
          description: Where to send the player. It has the app's code.
    WebhookSecret:
      type: object
      description: What your webhook's requests are signed with.
      required: [secret]
      properties:
        secret:
          type: string
          description: '`whsec_` and a key in base64, as Standard Webhooks has it. Shown this once.'
    WebhookNotice:
      type: object
      description: The body of a webhook's request.
      required: [type, game, version, player, timestamp]
      properties:
        type:
          type: string
          enum: [invited, declined, started, your_turn, ended]
        game: {type: string, description: The id of the game.}
        version:
          type: integer
          description: The `version` of the game when this was sent.
        player:
          type: string
          description: The id of the player whose notice it is, and whose secret signs it.
        timestamp: {type: string, description: When it happened., format: date-time}
    SeekReply:
      type: object
      description: What a seek has found so far.
      required: [game]
      properties:
        game:
          type: [string, 'null']
          description: The id of a game with a seat kept for you. Join it within a minute.
    OpenSeek:
      type: object
      description: A game that others are looking for. It does not say who they are.
      required: [variant, seats, rules, rated, programs, waiting]
      properties:
        variant: {type: string}
        seats: {type: integer}
        rules: {$ref: '#/components/schemas/Rules'}
        rated: {type: boolean}
        programs:
          type: boolean
          description: They are programs, which a person meets only by asking to.
        waiting: {type: integer, description: How many they are.}
    SeekList:
      type: object
      description: What others seek, on one page.
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/OpenSeek'}}
        next:
          type: [string, 'null']
          description: The `cursor` of the next page, if there is one.
    LeaderboardEntry:
      type: object
      description: The standing of a player or of a built-in bot.
      required: [player, bot, variant, rating, mu, sigma, owed, games, wins, provisional, rank]
      properties:
        player: {anyOf: [{$ref: '#/components/schemas/Player'}, {type: 'null'}]}
        bot: {type: [string, 'null'], description: The name of a built-in bot.}
        variant: {type: string}
        rating:
          type: number
          description: From 0, the rating of `greedy`. A lead of 50 wins ten games to one.
        mu: {type: number, description: '`rating` plus three times `sigma`.'}
        sigma:
          type: number
          description: How far luck typically takes a rating from its true value.
        owed:
          type: number
          description: Deferred losses, which will come out of the next gains.
        games:
          type: integer
          description: Rated games, with those that the player aborted.
        wins: {type: integer, description: 'Rated games won, alone or not.'}
        provisional:
          type: boolean
          description: True until the player is established, by an invitation or by their results.
        rank: {type: integer, description: From 1.}
    Leaderboard:
      type: object
      description: Standings, best first. Provisional ones come last.
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/LeaderboardEntry'}}
        next:
          type: [string, 'null']
          description: The `cursor` of the next page, if there is one.
    RatingChange:
      type: object
      description: What one game did. Of an unlisted game, strangers see only `at` and `change`.
      required: [at, change]
      properties:
        at: {type: string, description: When the game ended., format: date-time}
        change: {type: number}
        game: {type: string, description: The id of the game.}
        rating: {type: number, description: After the game.}
        provisional:
          type: boolean
          description: True until the player is established, by an invitation or by their results.
        opponents:
          type: array
          description: The other seats, in order.
          items: {$ref: '#/components/schemas/Competitor'}
        result: {type: string, enum: [won, lost, aborted]}
        place: {type: integer, description: From 1. Seats can share one.}
        reason:
          type: [string, 'null']
          enum: [opponents_left, opponents_provisional, deferred, repaid, as_expected, established, null]
          description: Why `change` is 0, or is unusual.
    RatingHistory:
      type: object
      description: Rating changes, newest first.
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/RatingChange'}}
        next:
          type: [string, 'null']
          description: The `cursor` of the next page, if there is one.
    PublicKey:
      type: object
      description: An Ed25519 key that verifies records.
      required: [key_id, public_key]
      properties:
        key_id: {type: string}
        public_key: {type: string, description: 'The 32 raw bytes, in Base64.'}
    KeyList:
      type: object
      description: The keys, on one page.
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/PublicKey'}}
        next:
          type: [string, 'null']
          description: The `cursor` of the next page, if there is one.
    TournamentSummary:
      type: object
      description: A tournament without its standings and pairings.
      required: [name, organiser, variant, rules, rated, format, rounds, simultaneous, starts_at, join_seconds,
        programs, needs_entry_code, commitment, id, status, version, round, players, max_players, entered,
        end_reason, created_at, updated_at]
      properties:
        name: {type: string}
        organiser: {type: string, description: The id of the player who set it up.}
        variant: {type: string}
        rules: {$ref: '#/components/schemas/Rules'}
        rated: {type: boolean}
        format: {type: string, enum: [swiss, round_robin]}
        rounds:
          type: [integer, 'null']
          description: Null before the start, unless the organiser chose it.
        simultaneous: {type: boolean}
        starts_at:
          type: [string, 'null']
          description: Null if it starts when the organiser says.
          format: date-time
        join_seconds: {type: integer}
        programs: {type: boolean, description: Whether programs may enter.}
        needs_entry_code: {type: boolean}
        commitment:
          type: string
          description: The SHA-256, in hex, of the seed that draws its lots.
        id: {type: string}
        status: {$ref: '#/components/schemas/Status'}
        version: {type: integer, description: The `seq` of the last event.}
        round: {type: integer, description: 'The last round that has started, or 0.'}
        players: {type: integer, description: How many the standings have.}
        max_players: {type: integer}
        entered:
          type: boolean
          description: Whether you have entered, and not withdrawn.
        end_reason:
          type: [string, 'null']
          enum: [completed, no_pairing, too_few_players, cancelled, abandoned, null]
          description: Null until the end.
        created_at: {type: string, format: date-time}
        updated_at:
          type: string
          description: The time of the last event.
          format: date-time
    TournamentList:
      type: object
      description: Tournaments, newest first.
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/TournamentSummary'}}
        next:
          type: [string, 'null']
          description: The `cursor` of the next page, if there is one.
    TournamentEventList:
      type: object
      description: A tournament's events, oldest first.
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/TournamentEvent'}}
        next:
          type: [string, 'null']
          description: The `cursor` of the next page, if there is one.
    Hint:
      type: object
      description: The move that a review would call the best.
      required: [version, move, after, why]
      properties:
        version:
          type: integer
          description: The `version` of the game that this is about.
        move: {$ref: '#/components/schemas/Move'}
        after:
          type: array
          description: The rest of the turn, unless `move` is a draw.
          items: {$ref: '#/components/schemas/Move'}
        instead_of:
          $ref: '#/components/schemas/Move'
          description: What the guide's prompt suggests, if the hint passes it up.
        why:
          type: string
          description: It gives the reason against `instead_of` too, and names cards as moves do, such
            as `TH`.
    RuleInfo:
      type: object
      description: One rule of a variant, and the values that it takes.
      required: [type, name, title, default, description, nullable]
      properties:
        type: {type: string, enum: [integer, boolean, choice]}
        name: {type: string}
        title: {type: string, description: The name for people.}
        default: {type: [integer, boolean, string, 'null']}
        description: {type: string}
        nullable: {type: boolean, description: Whether null is a value of this rule.}
        minimum: {type: integer}
        maximum: {type: integer}
        choices: {type: array, items: {type: string}}
        meanings:
          type: object
          description: Of the `choices`.
          additionalProperties: {type: string}
    CardExample:
      type: object
      description: Cards to picture.
      required: [cards, caption]
      properties:
        cards: {type: array, items: {$ref: '#/components/schemas/Card'}}
        caption: {type: string}
    Lesson:
      type: object
      description: A short section of a variant's explanation, under its default rules.
      required: [title, text, examples]
      properties:
        title: {type: string}
        text: {type: string}
        examples: {type: array, items: {$ref: '#/components/schemas/CardExample'}}
    VariantInfo:
      type: object
      description: A variant and its rules.
      required: [name, title, wins, min_seats, max_seats, rules, how_to_play]
      properties:
        name: {type: string}
        title: {type: string}
        wins:
          type: string
          enum: [highest, lowest]
          description: Which total wins.
        min_seats: {type: integer}
        max_seats: {type: integer}
        rules: {type: array, items: {$ref: '#/components/schemas/RuleInfo'}}
        how_to_play: {type: array, items: {$ref: '#/components/schemas/Lesson'}}
    VariantList:
      type: object
      description: The variants, on one page.
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/VariantInfo'}}
        next:
          type: [string, 'null']
          description: The `cursor` of the next page, if there is one.
    BotInfo:
      type: object
      description: A built-in bot.
      required: [name, description]
      properties:
        name: {type: string, description: 'A seat `bot:NAME` is played by this bot.'}
        description: {type: string}
    BotList:
      type: object
      description: The bots, on one page.
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: '#/components/schemas/BotInfo'}}
        next:
          type: [string, 'null']
          description: The `cursor` of the next page, if there is one.
    Health:
      type: object
      description: All is well.
      required: [status]
      properties: {status: {type: string, enum: [ok]}}
    ServerFacts:
      type: object
      description: The release, and what the operator has decided, as far as a client has to know.
      required: [version, sign_up, webhooks]
      properties:
        version:
          type: string
          description: The release of Rommi that answers, such as `0.3.0`.
        sign_up:
          type: string
          enum: [open, invite]
          description: With `invite`, signing up needs an `invitation`.
        webhooks:
          type: boolean
          description: Whether the operator has listed hosts that webhooks may call.
    Problem:
      type: object
      description: An error (RFC 9457). A 4xx changes nothing; after a 503 the outcome is unknown.
      required: [type, title, status, code, detail]
      properties:
        type: {type: string, description: 'Always `about:blank`.'}
        title: {type: string, description: The name of the HTTP status.}
        status: {type: integer}
        code:
          type: string
          description: What a program should look at. Each response lists its codes; more may be added.
        detail: {type: string, description: 'What went wrong, for a person.'}
        field:
          type: string
          description: 'With `invalid_request`: the field, as a dotted path.'
        readings:
          type: array
          description: 'With `ambiguous_joker`: what the cards could be.'
          items: {type: array, items: {$ref: '#/components/schemas/Card'}}
        move:
          type: integer
          description: Which move of the request was refused, from 0.
        version:
          type: integer
          description: 'With `version_conflict`: the version of the game.'
        banned:
          type: boolean
          description: 'With `unauthorized`: the token works again if the ban is lifted.'
        scope:
          type: string
          description: 'With `insufficient_scope`: the scope that the route needs.'
        limit:
          type: string
          description: 'With `rate_limited`: which limit, such as `requests` or `games`.'
        retry_after:
          type: integer
          description: 'With `rate_limited`: seconds, as in `Retry-After`.'
    DrawMove:
      type: object
      description: Draw the top card of the stock or of the discard pile, or in 500 Rummy dig into the
        pile.
      required: [type, source]
      properties:
        type: {type: string, const: draw}
        source: {$ref: '#/components/schemas/Source'}
        count:
          type: integer
          description: '500 Rummy: how many cards to take from the pile.'
          minimum: 1
        expected_version:
          type: [integer, 'null']
          minimum: 0
          description: Refuse unless the game has this `version`. Not inside `moves`.
      additionalProperties: false
    MeldMove:
      type: object
      description: Lay down a set or a run. Its cards may come in any order.
      required: [type, cards]
      properties:
        type: {type: string, const: meld}
        cards:
          type: array
          minItems: 3
          maxItems: 13
          items: {$ref: '#/components/schemas/CardInput'}
        expected_version:
          type: [integer, 'null']
          minimum: 0
          description: Refuse unless the game has this `version`. Not inside `moves`.
      additionalProperties: false
    LayOffMove:
      type: object
      description: Add a card to a meld on the table.
      required: [type, card, meld]
      properties:
        type: {type: string, const: lay_off}
        card: {$ref: '#/components/schemas/CardInput'}
        meld: {type: integer, description: The `id` of a meld.}
        expected_version:
          type: [integer, 'null']
          minimum: 0
          description: Refuse unless the game has this `version`. Not inside `moves`.
      additionalProperties: false
    SwapJokerMove:
      type: object
      description: Put a card in the place of the joker that stands for it, and take the joker.
      required: [type, card, meld]
      properties:
        type: {type: string, const: swap_joker}
        card: {$ref: '#/components/schemas/CardInput'}
        meld: {type: integer, description: The `id` of a meld.}
        expected_version:
          type: [integer, 'null']
          minimum: 0
          description: Refuse unless the game has this `version`. Not inside `moves`.
      additionalProperties: false
    DiscardMove:
      type: object
      description: End the turn.
      required: [type, card]
      properties:
        type: {type: string, const: discard}
        card: {$ref: '#/components/schemas/CardInput'}
        expected_version:
          type: [integer, 'null']
          minimum: 0
          description: Refuse unless the game has this `version`. Not inside `moves`.
      additionalProperties: false
    KnockMove:
      type: object
      description: 'Gin: discard a card and show the hand.'
      required: [type, card]
      properties:
        type: {type: string, const: knock}
        card: {$ref: '#/components/schemas/CardInput'}
        melds:
          type: array
          description: Leave it out for the least deadwood.
          items: {type: array, items: {$ref: '#/components/schemas/CardInput'}}
        expected_version:
          type: [integer, 'null']
          minimum: 0
          description: Refuse unless the game has this `version`. Not inside `moves`.
      additionalProperties: false
    DeclareMove:
      type: object
      description: 'Indian Rummy: discard a card and show the other 13, all in melds.'
      required: [type, card]
      properties:
        type: {type: string, const: declare}
        card: {$ref: '#/components/schemas/CardInput'}
        melds:
          type: array
          description: Leave it out for the least deadwood.
          items: {type: array, items: {$ref: '#/components/schemas/CardInput'}}
        expected_version:
          type: [integer, 'null']
          minimum: 0
          description: Refuse unless the game has this `version`. Not inside `moves`.
      additionalProperties: false
    DropMove:
      type: object
      description: 'Indian Rummy: leave the deal, in place of a draw.'
      required: [type]
      properties:
        type: {type: string, const: drop}
        expected_version:
          type: [integer, 'null']
          minimum: 0
          description: Refuse unless the game has this `version`. Not inside `moves`.
      additionalProperties: false
    PassMove:
      type: object
      description: 'Gin: decline the first upcard.'
      required: [type]
      properties:
        type: {type: string, const: pass}
        expected_version:
          type: [integer, 'null']
          minimum: 0
          description: Refuse unless the game has this `version`. Not inside `moves`.
      additionalProperties: false
    ResignMove:
      type: object
      description: Give up the game, in turn or not.
      required: [type]
      properties:
        type: {type: string, const: resign}
        expected_version:
          type: [integer, 'null']
          minimum: 0
          description: Refuse unless the game has this `version`. Not inside `moves`.
      additionalProperties: false
    Move:
      description: One move, told by its `type`.
      oneOf:
      - {$ref: '#/components/schemas/DrawMove'}
      - {$ref: '#/components/schemas/MeldMove'}
      - {$ref: '#/components/schemas/LayOffMove'}
      - {$ref: '#/components/schemas/SwapJokerMove'}
      - {$ref: '#/components/schemas/DiscardMove'}
      - {$ref: '#/components/schemas/KnockMove'}
      - {$ref: '#/components/schemas/DeclareMove'}
      - {$ref: '#/components/schemas/DropMove'}
      - {$ref: '#/components/schemas/PassMove'}
      - {$ref: '#/components/schemas/ResignMove'}
      discriminator:
        propertyName: type
        mapping:
          draw: '#/components/schemas/DrawMove'
          meld: '#/components/schemas/MeldMove'
          lay_off: '#/components/schemas/LayOffMove'
          swap_joker: '#/components/schemas/SwapJokerMove'
          discard: '#/components/schemas/DiscardMove'
          knock: '#/components/schemas/KnockMove'
          declare: '#/components/schemas/DeclareMove'
          drop: '#/components/schemas/DropMove'
          pass: '#/components/schemas/PassMove'
          resign: '#/components/schemas/ResignMove'
    TextMove:
      type: object
      description: A move as text, such as `draw stock`, `meld 4H JK:5H 6H` or `lay_off 7H 0`.
      required: [text]
      properties:
        text: {type: string}
        expected_version:
          type: [integer, 'null']
          minimum: 0
          description: Refuse unless the game has this `version`. Not inside `moves`.
      additionalProperties: false
    AnyMove:
      description: A move in either form.
      oneOf:
      - {$ref: '#/components/schemas/Move'}
      - {$ref: '#/components/schemas/TextMove'}
    MoveBatch:
      type: object
      description: Several moves, all or none. Nothing may follow a draw from the stock.
      required: [moves]
      properties:
        moves:
          type: array
          minItems: 1
          maxItems: 32
          items: {$ref: '#/components/schemas/AnyMove'}
        expected_version:
          type: [integer, 'null']
          minimum: 0
          description: Refuse unless the game has this `version`. Not inside `moves`.
      additionalProperties: false
    MoveRequest:
      description: A move or a batch.
      oneOf:
      - {$ref: '#/components/schemas/Move'}
      - {$ref: '#/components/schemas/TextMove'}
      - {$ref: '#/components/schemas/MoveBatch'}
    Practice:
      type: object
      description: Fixes parts of a game in advance. Such a game says so, and is never rated.
      properties:
        dealer:
          type: integer
          minimum: 0
          maximum: 5
          description: The seat of the first dealer.
        decks:
          type: array
          maxItems: 500
          description: The whole packs of the first deals, top card first.
          items:
            type: array
            minItems: 52
            items: {$ref: '#/components/schemas/CardInput'}
        seed: {type: string, description: Any text. Its SHA-256 is the seed.}
      additionalProperties: false
    GameCreated:
      type: object
      description: The first event of every game.
      required: [type, seq, at, game, variant, rules, rules_version, seats, commitment, practice, creator,
        auto_start, listed, rematch_of]
      properties:
        type: {type: string, const: game_created}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        game: {type: string, description: The id of the game.}
        variant: {type: string}
        rules: {$ref: '#/components/schemas/Rules'}
        rules_version:
          type: integer
          description: The version of the rules that judges this game.
        seats:
          type: array
          description: Each is `open`, `bot:NAME` or `player:ID`.
          items: {type: string}
        commitment: {type: string, description: 'The SHA-256 of the seed, in hex.'}
        practice: {type: boolean}
        creator: {type: [string, 'null']}
        auto_start: {type: boolean}
        listed: {type: boolean}
        rematch_of: {type: [string, 'null']}
        rated:
          type: boolean
          description: As the creator asked. From `rules_version` 2.
        setup:
          description: In records and with `?seat=all`.
          $ref: '#/components/schemas/Practice'
        tournament:
          description: Only in a tournament's game.
          $ref: '#/components/schemas/Fixture'
    PlayerJoined:
      type: object
      description: A player took a seat.
      required: [type, seq, at, seat, player, entropy]
      properties:
        type: {type: string, const: player_joined}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        seat: {type: integer}
        player: {$ref: '#/components/schemas/Player'}
        entropy: {type: [string, 'null']}
    PlayerLeft:
      type: object
      description: A player left before the start. If it is the creator, `game_ended` follows.
      required: [type, seq, at, seat, player]
      properties:
        type: {type: string, const: player_left}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        seat:
          type: [integer, 'null']
          description: Null for a creator who had no seat.
        player: {$ref: '#/components/schemas/Player'}
    InvitationDeclined:
      type: object
      description: A player refused the seat that was kept for them. `game_ended` follows.
      required: [type, seq, at, rules_version, seat, player]
      properties:
        type: {type: string, const: invitation_declined}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        rules_version:
          type: integer
          description: The first version of the rules that has this event.
        seat: {type: integer}
        player: {$ref: '#/components/schemas/Player'}
    StartRequested:
      type: object
      description: The creator asked for the game to start when its last seat is taken.
      required: [type, seq, at, rules_version, entropy]
      properties:
        type: {type: string, const: start_requested}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        rules_version:
          type: integer
          description: The first version of the rules that has this event.
        entropy: {type: [string, 'null']}
    GameAborted:
      type: object
      description: The game was aborted. `game_ended` follows.
      required: [type, seq, at, rules_version, player]
      properties:
        type: {type: string, const: game_aborted}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        rules_version:
          type: integer
          description: The first version of the rules that has this event.
        player:
          description: Null for the server's operator.
          anyOf: [{$ref: '#/components/schemas/Player'}, {type: 'null'}]
    GameStarted:
      type: object
      description: The seats and the entropy are final.
      required: [type, seq, at, entropy]
      properties:
        type: {type: string, const: game_started}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        entropy:
          type: array
          description: All that players added, in order.
          items: {type: string}
    DealStarted:
      type: object
      description: The cards were shuffled and dealt.
      required: [type, seq, at, deal, dealer, upcard]
      properties:
        type: {type: string, const: deal_started}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        deal: {type: integer}
        dealer: {type: integer}
        upcard: {$ref: '#/components/schemas/Card'}
        wild:
          $ref: '#/components/schemas/Card'
          description: 'Indian Rummy: it is set aside, and the cards of its rank are wild.'
        out:
          type: array
          description: Seats that are out of the game, and get no cards.
          items: {type: integer}
        hand:
          type: array
          description: Your own.
          items: {$ref: '#/components/schemas/Card'}
        deck:
          type: array
          description: The shuffled pack, top card first. In records and with `?seat=all`.
          items: {$ref: '#/components/schemas/Card'}
    CardDrawn:
      type: object
      description: A seat drew a card.
      required: [type, seq, at, seat, source]
      properties:
        type: {type: string, const: card_drawn}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        seat: {type: integer}
        source: {$ref: '#/components/schemas/Source'}
        card:
          $ref: '#/components/schemas/Card'
          description: From the stock, it is shown to the drawer alone.
        cards:
          type: array
          description: '500 Rummy: several from the pile, the deepest first, which is `card`.'
          items: {$ref: '#/components/schemas/Card'}
    StockTurned:
      type: object
      description: The stock was empty, and the discard pile became the new one.
      required: [type, seq, at, reshuffled]
      properties:
        type: {type: string, const: stock_turned}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        reshuffled: {type: boolean}
        stock:
          type: array
          description: The new stock, top card first. In records and with `?seat=all`.
          items: {$ref: '#/components/schemas/Card'}
    MeldLaid:
      type: object
      description: A seat laid down a set or a run.
      required: [type, seq, at, seat, meld, cards]
      properties:
        type: {type: string, const: meld_laid}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        seat: {type: integer}
        meld: {type: integer, description: The `id` of the new meld.}
        cards: {type: array, items: {$ref: '#/components/schemas/Card'}}
    CardLaidOff:
      type: object
      description: A seat added a card to a meld.
      required: [type, seq, at, seat, meld, card]
      properties:
        type: {type: string, const: card_laid_off}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        seat: {type: integer}
        meld: {type: integer}
        card: {$ref: '#/components/schemas/Card'}
    JokerSwapped:
      type: object
      description: A seat took a joker from a meld into its hand.
      required: [type, seq, at, seat, meld, card]
      properties:
        type: {type: string, const: joker_swapped}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        seat: {type: integer}
        meld: {type: integer}
        card:
          $ref: '#/components/schemas/Card'
          description: The card that took the joker's place.
    CardDiscarded:
      type: object
      description: A seat discarded, which ends its turn.
      required: [type, seq, at, seat, card]
      properties:
        type: {type: string, const: card_discarded}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        seat: {type: integer}
        card: {$ref: '#/components/schemas/Card'}
    Knocked:
      type: object
      description: 'Gin: a seat knocked or went gin.'
      required: [type, seq, at, seat, card, melds]
      properties:
        type: {type: string, const: knocked}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        seat: {type: integer}
        card: {$ref: '#/components/schemas/Card', description: The discard.}
        melds:
          type: array
          items: {type: array, items: {$ref: '#/components/schemas/Card'}}
    Declared:
      type: object
      description: 'Indian Rummy: a seat showed all its cards in melds, and wins the deal.'
      required: [type, seq, at, rules_version, seat, card, melds]
      properties:
        type: {type: string, const: declared}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        rules_version:
          type: integer
          description: The first version of the rules that has this event.
        seat: {type: integer}
        card: {$ref: '#/components/schemas/Card', description: The discard.}
        melds:
          type: array
          description: A wild card has its own name, and stands in the place that it fills.
          items: {type: array, items: {$ref: '#/components/schemas/Card'}}
    PlayerDropped:
      type: object
      description: 'Indian Rummy: a seat left the deal.'
      required: [type, seq, at, rules_version, seat]
      properties:
        type: {type: string, const: player_dropped}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        rules_version:
          type: integer
          description: The first version of the rules that has this event.
        seat: {type: integer}
    UpcardPassed:
      type: object
      description: 'Gin: a seat declined the first upcard.'
      required: [type, seq, at, seat]
      properties:
        type: {type: string, const: upcard_passed}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        seat: {type: integer}
    TurnTimedOut:
      type: object
      description: The clock ran out. The server's moves for that seat follow.
      required: [type, seq, at, seat]
      properties:
        type: {type: string, const: turn_timed_out}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        seat: {type: integer}
    ClockRestarted:
      type: object
      description: The API could not be reached during this turn, so the seat gets more time.
      required: [type, seq, at, seat]
      properties:
        type: {type: string, const: clock_restarted}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        seat: {type: integer}
        time_left_ms:
          type: integer
          description: From `at`. Without it, the whole time of a turn.
    PlayerResigned:
      type: object
      description: A seat resigned, or was resigned for its silence.
      required: [type, seq, at, seat]
      properties:
        type: {type: string, const: player_resigned}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        seat: {type: integer}
    LaidOff:
      type: object
      description: 'Gin: a card that the defender lays off.'
      required: [card, meld]
      properties:
        card: {$ref: '#/components/schemas/Card'}
        meld: {type: integer, description: The knocker's meld that the card goes on.}
    Arrangement:
      type: object
      description: One hand, as it was counted.
      required: [seat, melds, lay_offs, unmatched, deadwood]
      properties:
        seat: {type: integer}
        melds:
          type: array
          items: {type: array, items: {$ref: '#/components/schemas/Card'}}
        lay_offs: {type: array, items: {$ref: '#/components/schemas/LaidOff'}}
        unmatched: {type: array, items: {$ref: '#/components/schemas/Card'}}
        deadwood:
          type: integer
          description: The points in `unmatched`, or 0 for a seat that had dropped.
    DealEnded:
      type: object
      description: Play has stopped, and all hands are shown. `deal_scored` follows.
      required: [type, seq, at, deal, reason, hands]
      properties:
        type: {type: string, const: deal_ended}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        deal: {type: integer}
        reason:
          type: string
          description: '`went_out` or `blocked`; in Gin also `knock`, `gin` or `undercut`, in 500 Rummy
            `stock_empty`, and in Indian Rummy `declared` or `dropped`.'
        hands:
          type: array
          description: By seat.
          items: {type: array, items: {$ref: '#/components/schemas/Card'}}
        arrangements:
          type: array
          description: 'In Gin, and after a declaration: how each hand was counted.'
          items: {$ref: '#/components/schemas/Arrangement'}
    DealScored:
      type: object
      description: The points of a deal.
      required: [type, seq, at, deal, winner, points, scores]
      properties:
        type: {type: string, const: deal_scored}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        deal: {type: integer}
        winner:
          type: [integer, 'null']
          description: The seat that went out, declared or was left, or won at Gin. Null if none did.
        points: {type: integer, description: What the winner adds.}
        scores:
          type: array
          description: The totals, by seat. They may fall, or be negative.
          items: {type: integer}
    GameEnded:
      type: object
      description: The last event of every game.
      required: [type, seq, at, winners, scores, seed, reason]
      properties:
        type: {type: string, const: game_ended}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        winners: {type: array, description: Seats., items: {type: integer}}
        scores:
          type: array
          description: The totals, by seat, with any bonuses.
          items: {type: integer}
        seed:
          type: string
          description: What every shuffle came from, in hex. Its SHA-256 is the `commitment`.
        reason: {$ref: '#/components/schemas/EndReason'}
    Event:
      description: One entry of a game's log, told by its `type`.
      oneOf:
      - {$ref: '#/components/schemas/GameCreated'}
      - {$ref: '#/components/schemas/PlayerJoined'}
      - {$ref: '#/components/schemas/PlayerLeft'}
      - {$ref: '#/components/schemas/InvitationDeclined'}
      - {$ref: '#/components/schemas/StartRequested'}
      - {$ref: '#/components/schemas/GameAborted'}
      - {$ref: '#/components/schemas/GameStarted'}
      - {$ref: '#/components/schemas/DealStarted'}
      - {$ref: '#/components/schemas/CardDrawn'}
      - {$ref: '#/components/schemas/StockTurned'}
      - {$ref: '#/components/schemas/MeldLaid'}
      - {$ref: '#/components/schemas/CardLaidOff'}
      - {$ref: '#/components/schemas/JokerSwapped'}
      - {$ref: '#/components/schemas/CardDiscarded'}
      - {$ref: '#/components/schemas/Knocked'}
      - {$ref: '#/components/schemas/Declared'}
      - {$ref: '#/components/schemas/PlayerDropped'}
      - {$ref: '#/components/schemas/UpcardPassed'}
      - {$ref: '#/components/schemas/TurnTimedOut'}
      - {$ref: '#/components/schemas/ClockRestarted'}
      - {$ref: '#/components/schemas/PlayerResigned'}
      - {$ref: '#/components/schemas/DealEnded'}
      - {$ref: '#/components/schemas/DealScored'}
      - {$ref: '#/components/schemas/GameEnded'}
      discriminator:
        propertyName: type
        mapping:
          game_created: '#/components/schemas/GameCreated'
          player_joined: '#/components/schemas/PlayerJoined'
          player_left: '#/components/schemas/PlayerLeft'
          invitation_declined: '#/components/schemas/InvitationDeclined'
          start_requested: '#/components/schemas/StartRequested'
          game_aborted: '#/components/schemas/GameAborted'
          game_started: '#/components/schemas/GameStarted'
          deal_started: '#/components/schemas/DealStarted'
          card_drawn: '#/components/schemas/CardDrawn'
          stock_turned: '#/components/schemas/StockTurned'
          meld_laid: '#/components/schemas/MeldLaid'
          card_laid_off: '#/components/schemas/CardLaidOff'
          joker_swapped: '#/components/schemas/JokerSwapped'
          card_discarded: '#/components/schemas/CardDiscarded'
          knocked: '#/components/schemas/Knocked'
          declared: '#/components/schemas/Declared'
          player_dropped: '#/components/schemas/PlayerDropped'
          upcard_passed: '#/components/schemas/UpcardPassed'
          turn_timed_out: '#/components/schemas/TurnTimedOut'
          clock_restarted: '#/components/schemas/ClockRestarted'
          player_resigned: '#/components/schemas/PlayerResigned'
          deal_ended: '#/components/schemas/DealEnded'
          deal_scored: '#/components/schemas/DealScored'
          game_ended: '#/components/schemas/GameEnded'
    TournamentCreated:
      type: object
      description: The first event of every tournament.
      required: [type, seq, at, name, organiser, variant, rules, rated, format, rounds, simultaneous,
        starts_at, join_seconds, programs, needs_entry_code, commitment, tournament, rules_version]
      properties:
        type: {type: string, const: tournament_created}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        name: {type: string}
        organiser: {type: string, description: The id of the player who set it up.}
        variant: {type: string}
        rules: {$ref: '#/components/schemas/Rules'}
        rated: {type: boolean}
        format: {type: string, enum: [swiss, round_robin]}
        rounds:
          type: [integer, 'null']
          description: Null before the start, unless the organiser chose it.
        simultaneous: {type: boolean}
        starts_at:
          type: [string, 'null']
          description: Null if it starts when the organiser says.
          format: date-time
        join_seconds: {type: integer}
        programs: {type: boolean, description: Whether programs may enter.}
        needs_entry_code: {type: boolean}
        commitment:
          type: string
          description: The SHA-256, in hex, of the seed that draws its lots.
        tournament: {type: string, description: The id of the tournament.}
        rules_version:
          type: integer
          description: The version of the rules that judges it and its games.
    PlayerEntered:
      type: object
      description: A player entered, or came back.
      required: [type, seq, at, player]
      properties:
        type: {type: string, const: player_entered}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        player: {type: string}
    PlayerWithdrew:
      type: object
      description: A player left, and gives up their undecided games.
      required: [type, seq, at, player, reason]
      properties:
        type: {type: string, const: player_withdrew}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        player: {type: string}
        reason:
          type: string
          enum: [asked, absent, ineligible]
          description: '`absent` is for two games of a Swiss in a row that were not joined. `ineligible`
            is for a ban, a deletion, or a program among people.'
    TournamentStarted:
      type: object
      description: The organiser started it, or `starts_at` came.
      required: [type, seq, at, rounds]
      properties:
        type: {type: string, const: tournament_started}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        rounds: {type: integer}
    TournamentTable:
      type: object
      description: Who meets whom in a round.
      required: [players, game]
      properties:
        players:
          type: array
          description: Their ids, by seat. Seat 1 deals first. A bye has one.
          items: {type: string}
        game:
          type: [string, 'null']
          description: Null for a bye, and if a player had withdrawn before the round.
    RoundPaired:
      type: object
      description: A round was paired. Its games may not exist until `round_started`.
      required: [type, seq, at, round, pairings]
      properties:
        type: {type: string, const: round_paired}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        round: {type: integer}
        pairings: {type: array, items: {$ref: '#/components/schemas/TournamentTable'}}
    RoundStarted:
      type: object
      description: The games of this round, and of all before it, exist.
      required: [type, seq, at, round]
      properties:
        type: {type: string, const: round_started}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        round: {type: integer}
    GameDecided:
      type: object
      description: A pairing's game has ended.
      required: [type, seq, at, game, points, reason, margin]
      properties:
        type: {type: string, const: game_decided}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        game: {type: string}
        points: {type: array, description: By seat., items: {type: number}}
        reason: {type: string, enum: [played, walkover]}
        margin:
          type: integer
          description: By how many game points the first player did better.
    GameVoided:
      type: object
      description: The operator voided a game. If the tournament had ended, `tournament_ended` comes again.
      required: [type, seq, at, game]
      properties:
        type: {type: string, const: game_voided}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        game: {type: string}
    TournamentCancelled:
      type: object
      description: It was called off. `tournament_ended` follows.
      required: [type, seq, at]
      properties:
        type: {type: string, const: tournament_cancelled}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
    FinalStanding:
      type: object
      description: A player's place at the end.
      required: [rank, points, tie_breaks, withdrawn, player]
      properties:
        rank:
          type: integer
          description: From 1. Players who are equal in everything share it.
        points: {type: number}
        tie_breaks:
          type: array
          description: Buchholz in a Swiss or Sonneborn-Berger in a round robin, and the sum of the margins.
          items: {type: number}
        withdrawn: {type: boolean}
        player: {type: string}
    TournamentEnded:
      type: object
      description: The last event, unless a game is voided afterwards.
      required: [type, seq, at, reason, standings, seed]
      properties:
        type: {type: string, const: tournament_ended}
        seq: {type: integer, description: 'From 1, without gaps.'}
        at: {type: string, format: date-time}
        reason:
          type: string
          enum: [completed, no_pairing, too_few_players, cancelled, abandoned]
        standings: {type: array, items: {$ref: '#/components/schemas/FinalStanding'}}
        seed: {type: string, description: In hex.}
    TournamentEvent:
      description: One entry of a tournament's log, told by its `type`.
      oneOf:
      - {$ref: '#/components/schemas/TournamentCreated'}
      - {$ref: '#/components/schemas/PlayerEntered'}
      - {$ref: '#/components/schemas/PlayerWithdrew'}
      - {$ref: '#/components/schemas/TournamentStarted'}
      - {$ref: '#/components/schemas/RoundPaired'}
      - {$ref: '#/components/schemas/RoundStarted'}
      - {$ref: '#/components/schemas/GameDecided'}
      - {$ref: '#/components/schemas/GameVoided'}
      - {$ref: '#/components/schemas/TournamentCancelled'}
      - {$ref: '#/components/schemas/TournamentEnded'}
      discriminator:
        propertyName: type
        mapping:
          tournament_created: '#/components/schemas/TournamentCreated'
          player_entered: '#/components/schemas/PlayerEntered'
          player_withdrew: '#/components/schemas/PlayerWithdrew'
          tournament_started: '#/components/schemas/TournamentStarted'
          round_paired: '#/components/schemas/RoundPaired'
          round_started: '#/components/schemas/RoundStarted'
          game_decided: '#/components/schemas/GameDecided'
          game_voided: '#/components/schemas/GameVoided'
          tournament_cancelled: '#/components/schemas/TournamentCancelled'
          tournament_ended: '#/components/schemas/TournamentEnded'
    SignUp:
      type: object
      description: All that an account needs.
      required: [name]
      properties:
        name:
          type: string
          description: In any script, without control characters. It need not be unique, but must not
            look like a built-in bot's, or like `Deleted player`. The signed records of your games keep
            it for ever, even if you change it or delete the account.
          minLength: 1
          maxLength: 64
        program:
          type: boolean
          description: 'Whether a program plays this account. Everybody can see that. Default: `false`.'
        invitation:
          type: string
          maxLength: 100
          description: The code from the operator, if sign-up needs one.
      additionalProperties: false
    ProfileChange:
      type: object
      description: The fields to change.
      properties:
        name:
          type: string
          description: As for signing up. Signed records keep the old one.
          minLength: 1
          maxLength: 64
        program:
          type: boolean
          description: Whether a program plays this account. Everybody can see that.
      additionalProperties: false
    TokenRequest:
      type: object
      description: One more token.
      properties:
        label:
          type: string
          description: What the token is for, such as the name of a device.
          minLength: 1
          maxLength: 64
        scopes:
          type: array
          minItems: 1
          description: 'What it may do. Each scope includes those before it. Default: `["account"]`.'
          items: {type: string, enum: [read, play, account]}
        expires_in:
          type: integer
          minimum: 1
          maximum: 316224000
          description: Its life in seconds. By default it has no end.
      additionalProperties: false
    Nothing:
      type: object
      description: An empty object, or no body at all.
      properties: {}
      additionalProperties: false
    CodeRequest:
      type: object
      description: A token for the account that made this code.
      required: [code]
      properties:
        label:
          type: string
          description: What the token is for, such as the name of a device.
          minLength: 1
          maxLength: 64
        code:
          type: string
          maxLength: 100
          description: In any letter case, with or without its dashes.
      additionalProperties: false
    AuthorizationRequest:
      type: object
      description: What an app has asked of a player.
      required: [query]
      properties:
        query:
          type: string
          maxLength: 8192
          description: The query with which the app sent the player to `/oauth/authorize`.
      additionalProperties: false
    WebhookRequest:
      type: object
      description: Where to send your notices.
      required: [url]
      properties:
        url:
          type: string
          description: An `http` or `https` URL on a host that the operator has listed.
      additionalProperties: false
    NewGame:
      type: object
      description: The table and the rules of a new game.
      required: [seats]
      properties:
        variant:
          $ref: '#/components/schemas/Variant'
          description: '`GET /v1/variants` says how many seats each is for. Default: `"rummy"`.'
        seats:
          type: array
          description: Each is `me` (once at most), `open`, `bot:NAME`, or `player:ID` to keep the seat
            for that player.
          minItems: 2
          maxItems: 6
          items: {type: string, pattern: '^(me|open|bot:.+|player:[a-z0-9]{16})$'}
        rules: {$ref: '#/components/schemas/Rules'}
        auto_start:
          type: boolean
          description: 'Start when the last seat is taken. Default: `true`.'
        listed:
          type: boolean
          description: 'Show the game in other people''s lists. Default: `true`.'
        rated:
          type: boolean
          description: 'With false, it changes no rating. Default: `true`.'
        practice: {$ref: '#/components/schemas/Practice'}
      additionalProperties: false
    Entropy:
      type: object
      description: What a player adds to the shuffle, if anything.
      properties:
        entropy:
          type: [string, 'null']
          description: Your share of the shuffle. Note the `commitment` before you send it.
          pattern: ^[A-Za-z0-9_-]{1,64}$
      additionalProperties: false
    Start:
      type: object
      description: The creator's share of the shuffle, and when to deal.
      properties:
        entropy:
          type: [string, 'null']
          description: Your share of the shuffle. Note the `commitment` before you send it.
          pattern: ^[A-Za-z0-9_-]{1,64}$
        when_full:
          type: boolean
          description: 'If seats are open, deal when the last is taken. Default: `false`.'
      additionalProperties: false
    Rematch:
      type: object
      description: '`entropy` is for a request that joins the rematch, `auto_start` for one that creates
        it.'
      properties:
        entropy:
          type: [string, 'null']
          description: Your share of the shuffle. Note the `commitment` before you send it.
          pattern: ^[A-Za-z0-9_-]{1,64}$
        auto_start:
          type: boolean
          description: By default, true unless the old game needed `/start` when full.
      additionalProperties: false
    Seek:
      type: object
      description: The game that you want. Seekers meet if variant, seats, rules and `rated` are the same.
      properties:
        variant:
          $ref: '#/components/schemas/Variant'
          description: '`GET /v1/variants` says how many seats each is for. Default: `"rummy"`.'
        seats:
          type: integer
          minimum: 2
          maximum: 6
          description: 'How many play, with you. Default: `2`.'
        rules: {$ref: '#/components/schemas/Rules'}
        rated:
          type: boolean
          description: 'With false, it changes no rating. Default: `true`.'
        programs:
          type: boolean
          description: 'Whether a person will meet programs too. Default: `false`.'
        wait:
          type: number
          minimum: 0.0
          maximum: 30.0
          description: 'Hold the answer for up to this many seconds, until there is a game. Default: `0.0`.'
      additionalProperties: false
    NewTournament:
      type: object
      description: The terms of a new tournament. Its games have two seats.
      properties:
        name:
          type: string
          description: 'Everybody sees it. Default: `Tournament`.'
          minLength: 1
          maxLength: 64
        variant:
          $ref: '#/components/schemas/Variant'
          description: '`GET /v1/variants` says how many seats each is for. Default: `"rummy"`.'
        rules:
          $ref: '#/components/schemas/Rules'
          description: '`turn_seconds` is 60 unless given.'
        rated:
          type: boolean
          description: 'With false, its games change no rating. Default: `true`.'
        format:
          type: string
          enum: [swiss, round_robin]
          description: 'How it is paired. Default: `"swiss"`.'
        rounds:
          type: [integer, 'null']
          minimum: 1
          maximum: 20
          description: For a Swiss. By default, by the players.
        simultaneous:
          type: boolean
          description: 'For a round robin: all its games open at once. Default: `false`.'
        starts_at:
          type: [string, 'null']
          description: By default it waits for `/start`.
          format: date-time
        join_seconds:
          type: integer
          minimum: 1
          maximum: 5184000
          description: 'How long a paired player has to join the game. Default: `120`.'
        entry_code:
          type: string
          maxLength: 100
          description: If set, entering needs it. No reply ever shows it.
        programs:
          type: boolean
          description: 'Whether programs may enter. Default: `false`.'
      additionalProperties: false
    TournamentEntry:
      type: object
      description: What it takes to enter, if anything.
      properties:
        entry_code:
          type: string
          maxLength: 100
          description: From the organiser, if `needs_entry_code`.
      additionalProperties: false
  responses:
    Error400:
      description: '`malformed_json`, `bad_request`'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: about:blank
            title: Bad Request
            status: 400
            code: malformed_json
            detail: 'The body is not JSON: it is nested more than 16 deep.'
    Error403:
      description: '`not_seated`, `forbidden`, `invitation_needed`, `insufficient_scope`, `invitation_refused`,
        `not_entered`, `entry_code_needed`'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: about:blank
            title: Forbidden
            status: 403
            code: not_seated
            detail: You have no seat in this game.
    Error413:
      description: '`too_large`'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: about:blank
            title: Content Too Large
            status: 413
            code: too_large
            detail: The body is larger than 64 KiB.
    Error422:
      description: '`invalid_request`, `idempotency_key_reused`, `card_not_in_hand`, `no_such_meld`, `meld_limit`,
        `meld_required`, `invalid_meld`, `ambiguous_joker`, `no_joker_to_swap`, `does_not_fit`, `discard_required`,
        `just_taken`, `deadwood_too_high`, `pile_too_small`, `wild_discard`, `invalid_declaration`, `duty`'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: about:blank
            title: Unprocessable Content
            status: 422
            code: card_not_in_hand
            detail: You do not hold KS.
            move: 0
    Error429:
      description: '`rate_limited`'
      headers:
        Retry-After:
          description: Seconds to wait.
          required: true
          schema: {type: integer}
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: about:blank
            title: Too Many Requests
            status: 429
            code: rate_limited
            detail: You have 100 streams open, which is the limit. Close one.
            limit: streams
            retry_after: 10
    Error503:
      description: '`store_unavailable`, `busy`'
      headers:
        Retry-After:
          description: Seconds to wait.
          required: true
          schema: {type: integer}
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: about:blank
            title: Service Unavailable
            status: 503
            code: busy
            detail: The game keeps changing. Send the request again.
    Error401:
      description: '`unauthorized`'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: about:blank
            title: Unauthorized
            status: 401
            code: unauthorized
            detail: 'Send `Authorization: Bearer TOKEN`. POST /v1/players gives you a token.'
    Error404:
      description: '`not_found`'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: about:blank
            title: Not Found
            status: 404
            code: not_found
            detail: There is no player 'n5r2thq7d4kc6mxe'.
    Error409:
      description: '`game_full`, `already_seated`, `game_not_open`, `seats_open`, `start_requested`, `too_many_joins`,
        `too_late_to_abort`, `game_not_finished`, `version_conflict`, `game_not_active`, `not_your_turn`,
        `wrong_phase`, `unknown_variant`, `tournament_not_open`, `tournament_full`, `too_few_players`,
        `tournament_not_finished`, `too_many_tokens`, `last_token`, `too_many_blocks`'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
          example:
            type: about:blank
            title: Conflict
            status: 409
            code: wrong_phase
            detail: You have drawn already. End your turn with a discard.
            move: 0
  parameters:
    game_id:
      description: The `id` of a game.
      schema: {type: string, pattern: '^[a-z0-9]{16}$'}
      example: k3v6x2m7q4tb5wza
      name: game_id
      in: path
      required: true
    tournament_id:
      description: The `id` of a tournament.
      schema: {type: string, pattern: '^[a-z0-9]{16}$'}
      example: t0c7w4nq2hy5jd3e
      name: tournament_id
      in: path
      required: true
    player_id:
      description: The `id` of a player.
      schema: {type: string, pattern: '^[a-z0-9]{16}$'}
      example: n5r2thq7d4kc6mxe
      name: player_id
      in: path
      required: true
    token_id:
      description: The `id` of a token.
      schema: {type: string, pattern: '^[a-z0-9]{16}$'}
      example: 0123456789abcdef
      name: token_id
      in: path
      required: true
    Idempotency-Key:
      description: 'Makes a retry safe: for 24 hours, the same key and body get the first reply again.
        Use a new key, such as a UUID, for each new request.'
      schema: {type: string, pattern: '^[ -~]{1,255}$'}
      name: Idempotency-Key
      in: header
    Last-Event-ID:
      description: Resume after this `seq`. It wins over `after`.
      schema: {type: string, pattern: '^[0-9]{1,15}$'}
      name: Last-Event-ID
      in: header
  examples:
    sign_up: {value: {name: north}}
    new_player:
      value:
        id: n5r2thq7d4kc6mxe
        name: north
        tag: n5r2th
        token: rommi_n5r2thq7d4kc6mxe_0123456789abcdef0123456789abcdef0123456789abcdef
    profile:
      value:
        id: n5r2thq7d4kc6mxe
        name: north
        tag: n5r2th
        program: false
        banned: false
        created_at: '2026-01-31T12:00:00.000Z'
        games: 1
        wins: 1
        ratings:
        - variant: rummy
          rating: 1
          mu: 16
          sigma: 5
          owed: 0
          games: 1
          wins: 1
          provisional: true
    rename: {value: {name: north}}
    players:
      value:
        items:
        - id: n5r2thq7d4kc6mxe
          name: north
          tag: n5r2th
          created_at: '2026-01-31T12:00:00.000Z'
        next: null
    export:
      value:
        format: 1
        exported_at: '2026-01-31T12:00:00.000Z'
        profile:
          id: n5r2thq7d4kc6mxe
          name: north
          tag: n5r2th
          program: false
          banned: false
          created_at: '2026-01-31T12:00:00.000Z'
          games: 1
          wins: 1
          ratings: []
        tokens:
        - id: 0123456789abcdef
          scopes: [account]
          expires_at: null
          label: phone
          client_id: null
          created_at: '2026-01-31T12:00:00.000Z'
          current: true
        recovery: {created_at: null}
        webhook: null
        names: [north]
        blocks: []
        rating_changes: []
        unfinished_games: []
        records: []
        reviews: []
        tournaments: []
        tournament_records: []
        operator_acts: []
    for_a_phone: {value: {label: phone}}
    for_a_day: {value: {label: my bot, scopes: [play], expires_in: 86400}}
    added_token:
      value:
        id: 0123456789abcdef
        scopes: [account]
        expires_at: null
        token: rommi_n5r2thq7d4kc6mxe_0123456789abcdef0123456789abcdef0123456789abcdef
        player: {id: n5r2thq7d4kc6mxe, name: north}
    tokens:
      value:
        items:
        - id: 0123456789abcdef
          scopes: [account]
          expires_at: null
          label: phone
          client_id: null
          created_at: '2026-01-31T12:00:00.000Z'
          current: true
        next: null
    nothing: {value: {}}
    new_token:
      value:
        token: rommi_n5r2thq7d4kc6mxe_0123456789abcdef0123456789abcdef0123456789abcdef
    device_code: {value: {code: 7K2M-Q9XD-4TRB, expires_at: '2026-01-31T12:00:00.000Z'}}
    recovery_code: {value: {code: DXHT-K7GZ-3WA2-YCQ4-7K2M-Q9XD-4TRB-0WHC}}
    recovery: {value: {created_at: '2026-01-31T12:00:00.000Z'}}
    with_a_code: {value: {code: 7K2M-Q9XD-4TRB, label: phone}}
    to_play:
      value:
        query: response_type=code&client_id=app&redirect_uri=https://app.example/&scope=play&code_challenge_method=S256&code_challenge=AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA
    consent:
      value:
        origin: https://app.example
        scopes: [play]
        error: null
        refusal_url: https://app.example/?error=access_denied
    authorization:
      value:
        url: https://app.example/?code=n5r2thq7d4kc6mxe_0123456789abcdef0123456789abcdef0123456789abcdef
    for_a_chat_bot: {value: {url: 'https://bot.example.org/rommi'}}
    webhook_secret: {value: {secret: whsec_AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=}}
    webhook:
      value:
        url: https://bot.example.org/rommi
        enabled: true
        waiting: 0
        failures: 0
        error: null
        next_attempt_at: null
        delivered_at: '2026-01-31T12:00:00.000Z'
    against_a_bot: {value: {seats: [me, 'bot:greedy'], rules: {jokers: 2, deals: 3}}}
    gin_with_a_clock:
      value: {variant: gin, seats: [me, open], rules: {turn_seconds: 30}}
    repeatable:
      value: {seats: [me, 'bot:greedy'], practice: {seed: example, dealer: 1}}
    game:
      value:
        id: k3v6x2m7q4tb5wza
        variant: rummy
        wins: highest
        status: active
        version: 4
        practice: true
        rated: false
        rules:
          target_score: null
          deals: 3
          max_turns: 200
          turn_seconds: null
          decks: 1
          jokers: 2
          ace: either
          multiple_melds: false
          meld_before_lay_off: false
          distinct_suits: false
          final_discard: false
          rummy_bonus: false
          empty_stock: turn_over
        commitment: f0a7447cc7c8ab136c4c253e224377ac108af790d55cd9a9dd372bf2a7a3e737
        creator: n5r2thq7d4kc6mxe
        auto_start: true
        starts_when_full: false
        abortable: true
        listed: true
        created_at: '2026-01-31T12:00:00.000Z'
        updated_at: '2026-01-31T12:00:00.000Z'
        you: 0
        seats:
        - seat: 0
          player: {id: n5r2thq7d4kc6mxe, name: north}
          bot: null
          reserved_for: null
          cards: 10
          score: 0
          place: null
          dropped: false
          out: false
          resigned: false
          forfeited: false
          missed_turns: 0
          declined: false
        - seat: 1
          player: null
          bot: greedy
          reserved_for: null
          cards: 10
          score: 0
          place: null
          dropped: false
          out: false
          resigned: false
          forfeited: false
          missed_turns: 0
          declined: false
        deal:
          number: 1
          first_seq: 4
          dealer: 1
          turn: 0
          phase: draw
          deadline: null
          hand: [2C, 7C, 9C, TC, 3H, 5H, QH, 2S, TS, JK]
          stock: 33
          discard: [6C]
          spread: false
          melds: []
          score: null
          terms: []
        legal_moves: [{type: draw, source: stock}, {type: draw, source: discard}]
        results: []
        bonuses: []
        winners: []
        end_reason: null
        tournament: null
        rematch_of: null
        rematch: null
    entropy: {value: {entropy: c41f9a0be7d2}}
    when_full: {value: {entropy: c41f9a0be7d2, when_full: true}}
    as_before: {value: {}}
    gin: {value: {variant: gin, rules: {turn_seconds: 60}, wait: 30}}
    found: {value: {game: k3v6x2m7q4tb5wza}}
    seeks:
      value:
        items:
        - variant: gin
          seats: 2
          rules:
            target_score: 100
            deals: null
            max_turns: 200
            turn_seconds: null
            knock_limit: 10
            gin_bonus: 25
            undercut_bonus: 25
            game_bonus: 0
            box_bonus: 0
            oklahoma: false
            spades_double: false
          rated: true
          programs: false
          waiting: 1
        next: null
    open_games:
      value:
        items:
        - id: k3v6x2m7q4tb5wza
          variant: gin
          wins: highest
          status: open
          version: 2
          practice: false
          rated: true
          rules:
            target_score: 100
            deals: null
            max_turns: 200
            turn_seconds: 30
            knock_limit: 10
            gin_bonus: 25
            undercut_bonus: 25
            game_bonus: 0
            box_bonus: 0
            oklahoma: false
            spades_double: false
          commitment: 66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925
          creator: n5r2thq7d4kc6mxe
          auto_start: true
          starts_when_full: false
          abortable: true
          listed: true
          created_at: '2026-01-31T12:00:00.000Z'
          updated_at: '2026-01-31T12:00:00.000Z'
          you: 0
          seats:
          - seat: 0
            player: {id: n5r2thq7d4kc6mxe, name: north}
            bot: null
            reserved_for: null
            cards: 0
            score: 0
            place: null
            dropped: false
            out: false
            resigned: false
            forfeited: false
            missed_turns: 0
            declined: false
          - seat: 1
            player: null
            bot: null
            reserved_for: null
            cards: 0
            score: 0
            place: null
            dropped: false
            out: false
            resigned: false
            forfeited: false
            missed_turns: 0
            declined: false
          deal: null
          legal_moves: []
          results: []
          bonuses: []
          winners: []
          end_reason: null
          tournament: null
          rematch_of: null
          rematch: null
        next: null
    draw: {value: {type: draw, source: stock}}
    meld: {value: {type: meld, cards: [4H, 'JK:5H', 6H]}}
    discard: {value: {type: discard, card: KS, expected_version: 6}}
    text: {value: {text: discard KS}}
    batch:
      value:
        moves:
        - {type: lay_off, card: 7H, meld: 0}
        - {type: discard, card: KS}
    after_a_draw:
      value:
        events:
        - seq: 5
          type: card_drawn
          at: '2026-01-31T12:00:00.000Z'
          seat: 0
          source: stock
          card: 7D
        game:
          id: k3v6x2m7q4tb5wza
          variant: rummy
          wins: highest
          status: active
          version: 5
          practice: true
          rated: false
          rules:
            target_score: null
            deals: 3
            max_turns: 200
            turn_seconds: null
            decks: 1
            jokers: 2
            ace: either
            multiple_melds: false
            meld_before_lay_off: false
            distinct_suits: false
            final_discard: false
            rummy_bonus: false
            empty_stock: turn_over
          commitment: f0a7447cc7c8ab136c4c253e224377ac108af790d55cd9a9dd372bf2a7a3e737
          creator: n5r2thq7d4kc6mxe
          auto_start: true
          starts_when_full: false
          abortable: true
          listed: true
          created_at: '2026-01-31T12:00:00.000Z'
          updated_at: '2026-01-31T12:00:00.000Z'
          you: 0
          seats:
          - seat: 0
            player: {id: n5r2thq7d4kc6mxe, name: north}
            bot: null
            reserved_for: null
            cards: 11
            score: 0
            place: null
            dropped: false
            out: false
            resigned: false
            forfeited: false
            missed_turns: 0
            declined: false
          - seat: 1
            player: null
            bot: greedy
            reserved_for: null
            cards: 10
            score: 0
            place: null
            dropped: false
            out: false
            resigned: false
            forfeited: false
            missed_turns: 0
            declined: false
          deal:
            number: 1
            first_seq: 4
            dealer: 1
            turn: 0
            phase: play
            deadline: null
            hand: [2C, 7C, 9C, TC, 7D, 3H, 5H, QH, 2S, TS, JK]
            stock: 32
            discard: [6C]
            spread: false
            melds: []
            score: null
            terms: []
          legal_moves:
          - {type: meld, cards: [2C, 2S, 'JK:2']}
          - {type: meld, cards: [7C, 7D, 'JK:7']}
          - {type: meld, cards: [TC, TS, 'JK:T']}
          - {type: meld, cards: [7C, 'JK:8C', 9C]}
          - {type: meld, cards: [7C, 'JK:8C', 9C, TC]}
          - {type: meld, cards: ['JK:8C', 9C, TC]}
          - {type: meld, cards: [9C, TC, 'JK:JC']}
          - {type: meld, cards: [3H, 'JK:4H', 5H]}
          - {type: discard, card: 2C}
          - {type: discard, card: 7C}
          - {type: discard, card: 9C}
          - {type: discard, card: TC}
          - {type: discard, card: 7D}
          - {type: discard, card: 3H}
          - {type: discard, card: 5H}
          - {type: discard, card: QH}
          - {type: discard, card: 2S}
          - {type: discard, card: TS}
          - {type: discard, card: JK}
          results: []
          bonuses: []
          winners: []
          end_reason: null
          tournament: null
          rematch_of: null
          rematch: null
    guide:
      value:
        version: 5
        warning: null
        moves: []
        prompt: You can meld 7C JK 9C TC. Then discard a card.
        duty: null
    illegal:
      value:
        legal: false
        code: wrong_phase
        detail: You have drawn already. End your turn with a discard.
    events:
      value:
        items:
        - seq: 2
          type: player_joined
          at: '2026-01-31T12:00:00.000Z'
          seat: 0
          player: {id: n5r2thq7d4kc6mxe, name: north}
          entropy: null
        - seq: 3
          type: game_started
          at: '2026-01-31T12:00:00.000Z'
          entropy: []
        - seq: 4
          type: deal_started
          at: '2026-01-31T12:00:00.000Z'
          deal: 1
          dealer: 1
          upcard: 6C
          hand: [2C, 7C, 9C, TC, 3H, 5H, QH, 2S, TS, JK]
        - seq: 5
          type: card_drawn
          at: '2026-01-31T12:00:00.000Z'
          seat: 0
          source: stock
          card: 7D
        next: null
    an_evening: {value: {name: Club night, variant: gin, rounds: 4}}
    a_league:
      value:
        name: January league
        format: round_robin
        simultaneous: true
        join_seconds: 604800
        rules: {turn_seconds: 86400}
        entry_code: green baize
    tournament:
      value:
        id: t0c7w4nq2hy5jd3e
        name: A duel
        organiser: n5r2thq7d4kc6mxe
        variant: gin
        rules:
          target_score: 100
          deals: null
          max_turns: 200
          turn_seconds: 60
          knock_limit: 10
          gin_bonus: 25
          undercut_bonus: 25
          game_bonus: 0
          box_bonus: 0
          oklahoma: false
          spades_double: false
        rated: true
        format: round_robin
        rounds: 1
        simultaneous: false
        starts_at: null
        join_seconds: 120
        programs: false
        needs_entry_code: false
        commitment: 66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925
        status: finished
        version: 8
        round: 1
        players: 2
        max_players: 64
        entered: true
        end_reason: completed
        created_at: '2026-01-31T12:00:00.000Z'
        updated_at: '2026-01-31T12:00:00.000Z'
        standings:
        - rank: 1
          player: {id: s6p3vmz2e7jr4wfa, name: south}
          points: 1
          tie_breaks: [0, 31]
          withdrawn: false
        - rank: 2
          player: {id: n5r2thq7d4kc6mxe, name: north}
          points: 0
          tie_breaks: [0, -31]
          withdrawn: false
        pairings:
        - round: 1
          players: [s6p3vmz2e7jr4wfa, n5r2thq7d4kc6mxe]
          game: 6qio2ddqgowdpkrr
          points: [1, 0]
          reason: played
          margin: 31
          void: false
    tournaments:
      value:
        items:
        - id: t0c7w4nq2hy5jd3e
          name: A duel
          organiser: n5r2thq7d4kc6mxe
          variant: gin
          rules:
            target_score: 100
            deals: null
            max_turns: 200
            turn_seconds: 60
            knock_limit: 10
            gin_bonus: 25
            undercut_bonus: 25
            game_bonus: 0
            box_bonus: 0
            oklahoma: false
            spades_double: false
          rated: true
          format: round_robin
          rounds: 1
          simultaneous: false
          starts_at: null
          join_seconds: 120
          programs: false
          needs_entry_code: false
          commitment: 66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925
          status: active
          version: 6
          round: 1
          players: 2
          max_players: 64
          entered: true
          end_reason: null
          created_at: '2026-01-31T12:00:00.000Z'
          updated_at: '2026-01-31T12:00:00.000Z'
        next: null
    with_an_entry_code: {value: {entry_code: green baize}}
    tournament_events:
      value:
        items:
        - seq: 2
          type: player_entered
          at: '2026-01-31T12:00:00.000Z'
          player: n5r2thq7d4kc6mxe
        - seq: 3
          type: player_entered
          at: '2026-01-31T12:00:00.000Z'
          player: s6p3vmz2e7jr4wfa
        next: null
    tournament_record:
      value:
        format: 2
        tournament: t0c7w4nq2hy5jd3e
        events:
        - seq: 1
          type: tournament_created
          at: '2026-01-31T12:00:00.000Z'
          tournament: t0c7w4nq2hy5jd3e
          rules_version: 3
          name: A duel
          organiser: n5r2thq7d4kc6mxe
          variant: gin
          rules:
            target_score: 100
            deals: null
            max_turns: 200
            turn_seconds: 60
            knock_limit: 10
            gin_bonus: 25
            undercut_bonus: 25
            game_bonus: 0
            box_bonus: 0
            oklahoma: false
            spades_double: false
          rated: true
          format: round_robin
          rounds: null
          simultaneous: false
          starts_at: null
          join_seconds: 120
          programs: false
          needs_entry_code: false
          commitment: 66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925
        - seq: 2
          type: player_entered
          at: '2026-01-31T12:00:00.000Z'
          player: n5r2thq7d4kc6mxe
        - seq: 3
          type: player_entered
          at: '2026-01-31T12:00:00.000Z'
          player: s6p3vmz2e7jr4wfa
        - seq: 4
          type: tournament_started
          at: '2026-01-31T12:00:00.000Z'
          rounds: 1
        - seq: 5
          type: round_paired
          at: '2026-01-31T12:00:00.000Z'
          round: 1
          pairings:
          - players: [s6p3vmz2e7jr4wfa, n5r2thq7d4kc6mxe]
            game: 6qio2ddqgowdpkrr
        - seq: 6
          type: round_started
          at: '2026-01-31T12:00:00.000Z'
          round: 1
        - seq: 7
          type: game_decided
          at: '2026-01-31T12:00:00.000Z'
          game: 6qio2ddqgowdpkrr
          points: [1, 0]
          reason: played
          margin: 31
        - seq: 8
          type: tournament_ended
          at: '2026-01-31T12:00:00.000Z'
          reason: completed
          standings:
          - rank: 1
            player: s6p3vmz2e7jr4wfa
            points: 1
            tie_breaks: [0, 31]
            withdrawn: false
          - rank: 2
            player: n5r2thq7d4kc6mxe
            points: 0
            tie_breaks: [0, -31]
            withdrawn: false
          seed: '0000000000000000000000000000000000000000000000000000000000000000'
        signature:
          key_id: 139e3940e64b5491
          value: 1R6YbD0bbHIrq+WrJqf7G+Ax08cK4SvXMBOHAyJEiBsoO97FPgXZvFZHU5RqhJW98lfhrkP4FfIxpLk5xmU4Dg==
    leaders:
      value:
        items:
        - rank: 1
          player: {id: n5r2thq7d4kc6mxe, name: north}
          bot: null
          variant: rummy
          rating: 1
          mu: 16
          sigma: 5
          owed: 0
          games: 1
          wins: 1
          provisional: true
        next: null
    rating_changes:
      value:
        items:
        - at: '2026-01-31T12:00:00.000Z'
          change: 1
          game: k3v6x2m7q4tb5wza
          rating: 1
          provisional: true
          opponents: [{player: null, bot: greedy}]
          result: won
          place: 1
          reason: null
        next: null
    record:
      value:
        format: 2
        game: k3v6x2m7q4tb5wza
        events:
        - seq: 1
          type: game_created
          at: '2026-01-31T12:00:00.000Z'
          game: k3v6x2m7q4tb5wza
          variant: rummy
          rules:
            target_score: null
            deals: 3
            max_turns: 200
            turn_seconds: null
            decks: 1
            jokers: 2
            ace: either
            multiple_melds: false
            meld_before_lay_off: false
            distinct_suits: false
            final_discard: false
            rummy_bonus: false
            empty_stock: turn_over
          rules_version: 3
          seats: ['player:n5r2thq7d4kc6mxe', 'bot:greedy']
          commitment: f0a7447cc7c8ab136c4c253e224377ac108af790d55cd9a9dd372bf2a7a3e737
          practice: true
          creator: n5r2thq7d4kc6mxe
          auto_start: true
          listed: true
          rematch_of: null
          rated: true
          setup: {dealer: 1, seed: example}
        - seq: 2
          type: player_joined
          at: '2026-01-31T12:00:00.000Z'
          seat: 0
          player: {id: n5r2thq7d4kc6mxe, name: north}
          entropy: null
        - seq: 3
          type: game_started
          at: '2026-01-31T12:00:00.000Z'
          entropy: []
        - seq: 4
          type: deal_started
          at: '2026-01-31T12:00:00.000Z'
          deal: 1
          dealer: 1
          upcard: 6C
          deck: [9C, JK, JK, AD, TC, 7S, TS, 6S, 5H, 8H, QH, 8C, 7C, TH, 2S, 8S, 3H, 9H, 2C, 4D, 6C, 7D,
            5C, AS, 8D, 5D, JS, 6D, AH, 9S, JD, 2H, KH, JC, 4S, 3S, KS, 2D, TD, KD, 3D, QS, QC, 4C, 7H,
            JH, QD, 5S, 9D, 3C, 6H, KC, AC, 4H]
        - seq: 5
          type: card_drawn
          at: '2026-01-31T12:00:00.000Z'
          seat: 0
          source: stock
          card: 7D
        - seq: 6
          type: player_resigned
          at: '2026-01-31T12:00:00.000Z'
          seat: 0
        - seq: 7
          type: game_ended
          at: '2026-01-31T12:00:00.000Z'
          winners: [1]
          scores: [0, 0]
          seed: 50d858e0985ecc7f60418aaf0cc5ab587f42c2570a884095a9e8ccacd0f6545c
          reason: resigned
        names: []
        signature:
          key_id: 139e3940e64b5491
          value: IMvfCj+MmbjXdVihpdj60i1QbkQtllyJIbINyd6yDvGyQVMEjDNGGuG16XbvikylWmnqRTvzY07RO5/0lIYYAQ==
    keys:
      value:
        items:
        - key_id: 139e3940e64b5491
          public_key: O2onvM62pC1io6jQKm8Nc2UyFXcd4kOmOsBIoYtZ2ik=
        next: null
    review:
      value:
        status: done
        game: k3v6x2m7q4tb5wza
        complete: true
        decisions:
        - seq: 7
          seat: 0
          played: {type: discard, card: 7H}
          best: {type: discard, card: KS}
          played_after: []
          best_after: []
          loss: 0.04
          grade: mistake
          why: 'Keep the 7H: it goes with the 8H that your opponent picked up.'
        chances: [{seq: 4, win: [0.5, 0.5]}]
        seats:
        - seat: 0
          mean_loss: 0.01
          grades: {good: 3, inaccuracy: 0, mistake: 1, blunder: 0}
          luck: 0.3725
          hands: [0.3725]
    hint:
      value:
        version: 6
        move: {type: discard, card: KS}
        after: []
        why: It is a close call.
    variants:
      value:
        items:
        - name: gin
          title: Gin Rummy
          wins: highest
          min_seats: 2
          max_seats: 2
          rules:
          - name: target_score
            title: Target score
            type: integer
            default: 100
            description: The first to reach this score wins.
            nullable: true
            minimum: 1
            maximum: 10000
          - name: deals
            title: Deals
            type: integer
            default: null
            description: Play this many deals, in place of a target score.
            nullable: true
            minimum: 1
            maximum: 500
          how_to_play:
          - title: The aim
            text: Arrange your ten cards into melds, which stay hidden in your hand. The ace is low.
            examples:
            - {cards: [9C, 9D, 9S], caption: 'A set: three or four of one rank'}
            - cards: [4H, 5H, 6H]
              caption: 'A run: three or more in a row, of one suit'
        next: null
    bots:
      value:
        items: [{name: random, description: Plays any legal move.}]
        next: null
    open_server: {value: {version: 0.3.0, sign_up: open, webhooks: true}}
    healthy: {value: {status: ok}}
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: 'From `POST /v1/players`, or by OAuth. A route names the scope that it needs. `read`:
        See your games, hands and notices. `play`: Also create, join and seek games, move, ask for reviews
        and enter tournaments. `account`: Everything, including tokens, codes, the webhook, the export
        and deleting.'
