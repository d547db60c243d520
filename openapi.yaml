info:
  description: "Play Basic Rummy and Gin over HTTP. Sign up with `POST /v1/players`, create a game, and\
    \ post any\nentry of its `legal_moves`.\n\n- A card is a rank (`A 2-9 T J Q K`) and a suit (`C D H\
    \ S`), as in `TH`. A joker is `JK`; on the\n  table it is `JK:5H` in a run and `JK:5` in a set.\n\
    - A body is read as JSON whatever its `Content-Type`. An unknown field in a request is an error.\n\
    - Replies may gain fields, and errors may gain codes. Nothing is renamed or taken away.\n"
  title: Rommi
  version: '1'
paths:
  /v1/players:
    post:
      tags:
      - players
      operationId: create_player
      summary: Sign up. The token is shown once, and stored only as a hash.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SignUp'
            example:
              name: north
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewPlayer'
              example:
                id: n5r2thq7d4kc6mxe
                name: north
                token: rommi_n5r2thq7d4kc6mxe_0123456789abcdef0123456789abcdef0123456789abcdef
        '400':
          $ref: '#/components/responses/Error400'
        '413':
          $ref: '#/components/responses/Error413'
        '422':
          $ref: '#/components/responses/Error422'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
  /v1/players/me:
    get:
      tags:
      - players
      operationId: get_me
      summary: Your own profile.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Profile'
              example:
                id: n5r2thq7d4kc6mxe
                name: north
                created_at: '2026-01-31T12:00:00.000Z'
                games: 1
                wins: 1
                ratings:
                - variant: rummy
                  rating: 3.439
                  mu: 27.635
                  sigma: 8.065
                  games: 1
                  wins: 1
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      security:
      - token: []
  /v1/players/{player_id}:
    get:
      tags:
      - players
      operationId: get_player
      summary: A player's profile, results and ratings.
      parameters:
      - in: path
        name: player_id
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Profile'
              example:
                id: n5r2thq7d4kc6mxe
                name: north
                created_at: '2026-01-31T12:00:00.000Z'
                games: 1
                wins: 1
                ratings:
                - variant: rummy
                  rating: 3.439
                  mu: 27.635
                  sigma: 8.065
                  games: 1
                  wins: 1
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '404':
          $ref: '#/components/responses/Error404'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      security:
      - token: []
      - {}
  /v1/players/me/token:
    post:
      tags:
      - players
      operationId: replace_token
      summary: Get a new token.
      description: The old one stops working, on open streams too, when the new one is first used. So
        a lost reply loses no account.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Nothing'
            example: {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewToken'
              example:
                token: rommi_n5r2thq7d4kc6mxe_0123456789abcdef0123456789abcdef0123456789abcdef
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '413':
          $ref: '#/components/responses/Error413'
        '422':
          $ref: '#/components/responses/Error422'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      security:
      - token: []
  /v1/players/me/stream:
    get:
      tags:
      - players
      operationId: stream_player
      summary: Follow all your games.
      description: Server-Sent Events whose `data` is a Notice. On connecting, it sends `invited` for
        each open invitation and `your_turn` for each game that waits for you.
      responses:
        '200':
          description: OK
          content:
            text/event-stream:
              x-item-schema:
                $ref: '#/components/schemas/Notice'
              example: 'data: {"type":"your_turn","game":"k3v6x2m7q4tb5wza","version":4}


                '
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      security:
      - token: []
  /v1/leaderboard:
    get:
      tags:
      - players
      operationId: get_leaderboard
      summary: The players and built-in bots of one variant, best first.
      parameters:
      - in: query
        name: variant
        schema:
          type: string
          default: rummy
          enum:
          - rummy
          - gin
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          pattern: ^[0-9]{1,9}$(?!\n)
        required: false
      - in: query
        name: limit
        description: The most items on a page.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Leaderboard'
              example:
                items:
                - rank: 1
                  player:
                    id: n5r2thq7d4kc6mxe
                    name: north
                  bot: null
                  variant: rummy
                  rating: 3.439
                  mu: 27.635
                  sigma: 8.065
                  games: 1
                  wins: 1
                next: null
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '422':
          $ref: '#/components/responses/Error422'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      security:
      - token: []
      - {}
  /v1/games:
    post:
      tags:
      - lobby
      operationId: create_game
      summary: Create a game. It starts when its last seat is taken, unless `auto_start` is false.
      parameters:
      - in: header
        name: Idempotency-Key
        description: 'Makes a retry safe: for 24 hours, the same key and body get the first reply again.'
        schema:
          type: string
          pattern: ^[ -~]{1,255}$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewGame'
            example:
              variant: rummy
              seats:
              - me
              - bot:greedy
              rules:
                jokers: 2
                deals: 3
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              example:
                id: k3v6x2m7q4tb5wza
                variant: rummy
                status: active
                version: 4
                practice: true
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
                listed: true
                created_at: '2026-01-31T12:00:00.000Z'
                updated_at: '2026-01-31T12:00:00.000Z'
                you: 0
                seats:
                - seat: 0
                  player:
                    id: n5r2thq7d4kc6mxe
                    name: north
                  bot: null
                  reserved_for: null
                  cards: 10
                  score: 0
                  resigned: false
                - seat: 1
                  player: null
                  bot: greedy
                  reserved_for: null
                  cards: 10
                  score: 0
                  resigned: false
                deal:
                  number: 1
                  first_seq: 4
                  dealer: 1
                  turn: 0
                  phase: draw
                  deadline: null
                  hand:
                  - 2C
                  - 7C
                  - 9C
                  - TC
                  - 3H
                  - 5H
                  - QH
                  - 2S
                  - TS
                  - JK
                  stock: 33
                  discard:
                  - 6C
                  melds: []
                legal_moves:
                - type: draw
                  source: stock
                - type: draw
                  source: discard
                results: []
                winners: []
                end_reason: null
                rematch_of: null
                rematch: null
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '413':
          $ref: '#/components/responses/Error413'
        '422':
          $ref: '#/components/responses/Error422'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      security:
      - token: []
    get:
      tags:
      - games
      operationId: list_games
      summary: 'List games, newest first: a finished game by its end, any other by its creation.'
      parameters:
      - in: query
        name: variant
        schema:
          type: string
          enum:
          - rummy
          - gin
        required: false
      - in: query
        name: player
        description: A player's id, or `me`, which also finds invitations and unlisted games.
        schema:
          type: string
          pattern: ^(me|[a-z0-9]{16})$
        required: false
      - in: query
        name: status
        schema:
          type: string
          enum:
          - open
          - active
          - finished
        required: false
      - in: query
        name: turn
        description: Only the games that wait for your move.
        schema:
          type: string
          enum:
          - me
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          pattern: ^[0-9a-f]{12}[a-z0-9]{16}$(?!\n)
        required: false
      - in: query
        name: limit
        description: The most games on a page. A page never has more than 100.
        schema:
          type: integer
          default: 20
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameList'
              example:
                items:
                - id: k3v6x2m7q4tb5wza
                  variant: rummy
                  status: active
                  version: 4
                  practice: true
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
                  listed: true
                  created_at: '2026-01-31T12:00:00.000Z'
                  updated_at: '2026-01-31T12:00:00.000Z'
                  you: 0
                  seats:
                  - seat: 0
                    player:
                      id: n5r2thq7d4kc6mxe
                      name: north
                    bot: null
                    reserved_for: null
                    cards: 10
                    score: 0
                    resigned: false
                  - seat: 1
                    player: null
                    bot: greedy
                    reserved_for: null
                    cards: 10
                    score: 0
                    resigned: false
                  deal:
                    number: 1
                    first_seq: 4
                    dealer: 1
                    turn: 0
                    phase: draw
                    deadline: null
                    hand:
                    - 2C
                    - 7C
                    - 9C
                    - TC
                    - 3H
                    - 5H
                    - QH
                    - 2S
                    - TS
                    - JK
                    stock: 33
                    discard:
                    - 6C
                    melds: []
                  legal_moves:
                  - type: draw
                    source: stock
                  - type: draw
                    source: discard
                  results: []
                  winners: []
                  end_reason: null
                  rematch_of: null
                  rematch: null
                next: null
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '422':
          $ref: '#/components/responses/Error422'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      security:
      - token: []
      - {}
  /v1/games/{game_id}/join:
    post:
      tags:
      - lobby
      operationId: join_game
      summary: Take the seat that is kept for you, or else the lowest open one.
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Entropy'
            example:
              entropy: c41f9a0be7d2
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              example:
                id: k3v6x2m7q4tb5wza
                variant: rummy
                status: active
                version: 4
                practice: true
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
                listed: true
                created_at: '2026-01-31T12:00:00.000Z'
                updated_at: '2026-01-31T12:00:00.000Z'
                you: 0
                seats:
                - seat: 0
                  player:
                    id: n5r2thq7d4kc6mxe
                    name: north
                  bot: null
                  reserved_for: null
                  cards: 10
                  score: 0
                  resigned: false
                - seat: 1
                  player: null
                  bot: greedy
                  reserved_for: null
                  cards: 10
                  score: 0
                  resigned: false
                deal:
                  number: 1
                  first_seq: 4
                  dealer: 1
                  turn: 0
                  phase: draw
                  deadline: null
                  hand:
                  - 2C
                  - 7C
                  - 9C
                  - TC
                  - 3H
                  - 5H
                  - QH
                  - 2S
                  - TS
                  - JK
                  stock: 33
                  discard:
                  - 6C
                  melds: []
                legal_moves:
                - type: draw
                  source: stock
                - type: draw
                  source: discard
                results: []
                winners: []
                end_reason: null
                rematch_of: null
                rematch: null
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '422':
          $ref: '#/components/responses/Error422'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      security:
      - token: []
  /v1/games/{game_id}/start:
    post:
      tags:
      - lobby
      operationId: start_game
      summary: Start a game that you created, once all its seats are taken.
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Entropy'
            example:
              entropy: c41f9a0be7d2
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              example:
                id: k3v6x2m7q4tb5wza
                variant: rummy
                status: active
                version: 4
                practice: true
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
                listed: true
                created_at: '2026-01-31T12:00:00.000Z'
                updated_at: '2026-01-31T12:00:00.000Z'
                you: 0
                seats:
                - seat: 0
                  player:
                    id: n5r2thq7d4kc6mxe
                    name: north
                  bot: null
                  reserved_for: null
                  cards: 10
                  score: 0
                  resigned: false
                - seat: 1
                  player: null
                  bot: greedy
                  reserved_for: null
                  cards: 10
                  score: 0
                  resigned: false
                deal:
                  number: 1
                  first_seq: 4
                  dealer: 1
                  turn: 0
                  phase: draw
                  deadline: null
                  hand:
                  - 2C
                  - 7C
                  - 9C
                  - TC
                  - 3H
                  - 5H
                  - QH
                  - 2S
                  - TS
                  - JK
                  stock: 33
                  discard:
                  - 6C
                  melds: []
                legal_moves:
                - type: draw
                  source: stock
                - type: draw
                  source: discard
                results: []
                winners: []
                end_reason: null
                rematch_of: null
                rematch: null
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '422':
          $ref: '#/components/responses/Error422'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      security:
      - token: []
  /v1/games/{game_id}/leave:
    post:
      tags:
      - lobby
      operationId: leave_game
      summary: Give up your seat before the start. If you created the game, it is cancelled.
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Nothing'
            example: {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              example:
                id: k3v6x2m7q4tb5wza
                variant: rummy
                status: active
                version: 4
                practice: true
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
                listed: true
                created_at: '2026-01-31T12:00:00.000Z'
                updated_at: '2026-01-31T12:00:00.000Z'
                you: 0
                seats:
                - seat: 0
                  player:
                    id: n5r2thq7d4kc6mxe
                    name: north
                  bot: null
                  reserved_for: null
                  cards: 10
                  score: 0
                  resigned: false
                - seat: 1
                  player: null
                  bot: greedy
                  reserved_for: null
                  cards: 10
                  score: 0
                  resigned: false
                deal:
                  number: 1
                  first_seq: 4
                  dealer: 1
                  turn: 0
                  phase: draw
                  deadline: null
                  hand:
                  - 2C
                  - 7C
                  - 9C
                  - TC
                  - 3H
                  - 5H
                  - QH
                  - 2S
                  - TS
                  - JK
                  stock: 33
                  discard:
                  - 6C
                  melds: []
                legal_moves:
                - type: draw
                  source: stock
                - type: draw
                  source: discard
                results: []
                winners: []
                end_reason: null
                rematch_of: null
                rematch: null
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '422':
          $ref: '#/components/responses/Error422'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      security:
      - token: []
  /v1/games/{game_id}/rematch:
    post:
      tags:
      - lobby
      operationId: rematch_game
      summary: Play the same table again.
      description: A game has one rematch. The first of its players to ask creates it, with the others'
        seats kept for them; whoever asks later joins it.
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Rematch'
            example: {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              example:
                id: k3v6x2m7q4tb5wza
                variant: rummy
                status: active
                version: 4
                practice: true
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
                listed: true
                created_at: '2026-01-31T12:00:00.000Z'
                updated_at: '2026-01-31T12:00:00.000Z'
                you: 0
                seats:
                - seat: 0
                  player:
                    id: n5r2thq7d4kc6mxe
                    name: north
                  bot: null
                  reserved_for: null
                  cards: 10
                  score: 0
                  resigned: false
                - seat: 1
                  player: null
                  bot: greedy
                  reserved_for: null
                  cards: 10
                  score: 0
                  resigned: false
                deal:
                  number: 1
                  first_seq: 4
                  dealer: 1
                  turn: 0
                  phase: draw
                  deadline: null
                  hand:
                  - 2C
                  - 7C
                  - 9C
                  - TC
                  - 3H
                  - 5H
                  - QH
                  - 2S
                  - TS
                  - JK
                  stock: 33
                  discard:
                  - 6C
                  melds: []
                legal_moves:
                - type: draw
                  source: stock
                - type: draw
                  source: discard
                results: []
                winners: []
                end_reason: null
                rematch_of: null
                rematch: null
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '422':
          $ref: '#/components/responses/Error422'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      security:
      - token: []
  /v1/games/{game_id}:
    get:
      tags:
      - games
      operationId: get_game
      summary: The game as you may see it. Watching needs no token.
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: query
        name: seat
        description: 'Once the game has finished: as this seat saw it, or `all` cards open.'
        schema:
          type: string
          pattern: ^([0-5]|all)$
        required: false
      - in: query
        name: at
        description: The game as it was after the event with this `seq`.
        schema:
          type: integer
          minimum: 1
          maximum: 9007199254740991
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
              example:
                id: k3v6x2m7q4tb5wza
                variant: rummy
                status: active
                version: 4
                practice: true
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
                listed: true
                created_at: '2026-01-31T12:00:00.000Z'
                updated_at: '2026-01-31T12:00:00.000Z'
                you: 0
                seats:
                - seat: 0
                  player:
                    id: n5r2thq7d4kc6mxe
                    name: north
                  bot: null
                  reserved_for: null
                  cards: 10
                  score: 0
                  resigned: false
                - seat: 1
                  player: null
                  bot: greedy
                  reserved_for: null
                  cards: 10
                  score: 0
                  resigned: false
                deal:
                  number: 1
                  first_seq: 4
                  dealer: 1
                  turn: 0
                  phase: draw
                  deadline: null
                  hand:
                  - 2C
                  - 7C
                  - 9C
                  - TC
                  - 3H
                  - 5H
                  - QH
                  - 2S
                  - TS
                  - JK
                  stock: 33
                  discard:
                  - 6C
                  melds: []
                legal_moves:
                - type: draw
                  source: stock
                - type: draw
                  source: discard
                results: []
                winners: []
                end_reason: null
                rematch_of: null
                rematch: null
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '422':
          $ref: '#/components/responses/Error422'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      security:
      - token: []
      - {}
  /v1/games/{game_id}/moves:
    post:
      tags:
      - moves
      operationId: play_move
      summary: Make a move, or several. Any entry of `legal_moves` can be posted as it is.
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: header
        name: Idempotency-Key
        description: 'Makes a retry safe: for 24 hours, the same key and body get the first reply again.'
        schema:
          type: string
          pattern: ^[ -~]{1,255}$
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
            example:
              type: draw
              source: stock
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MoveReply'
              example:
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
                  status: active
                  version: 5
                  practice: true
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
                  listed: true
                  created_at: '2026-01-31T12:00:00.000Z'
                  updated_at: '2026-01-31T12:00:00.000Z'
                  you: 0
                  seats:
                  - seat: 0
                    player:
                      id: n5r2thq7d4kc6mxe
                      name: north
                    bot: null
                    reserved_for: null
                    cards: 11
                    score: 0
                    resigned: false
                  - seat: 1
                    player: null
                    bot: greedy
                    reserved_for: null
                    cards: 10
                    score: 0
                    resigned: false
                  deal:
                    number: 1
                    first_seq: 4
                    dealer: 1
                    turn: 0
                    phase: play
                    deadline: null
                    hand:
                    - 2C
                    - 7C
                    - 9C
                    - TC
                    - 7D
                    - 3H
                    - 5H
                    - QH
                    - 2S
                    - TS
                    - JK
                    stock: 32
                    discard:
                    - 6C
                    melds: []
                  legal_moves:
                  - type: meld
                    cards:
                    - 2C
                    - 2S
                    - JK:2
                  - type: meld
                    cards:
                    - 7C
                    - 7D
                    - JK:7
                  - type: meld
                    cards:
                    - TC
                    - TS
                    - JK:T
                  - type: meld
                    cards:
                    - 7C
                    - JK:8C
                    - 9C
                  - type: meld
                    cards:
                    - 7C
                    - JK:8C
                    - 9C
                    - TC
                  - type: meld
                    cards:
                    - JK:8C
                    - 9C
                    - TC
                  - type: meld
                    cards:
                    - 9C
                    - TC
                    - JK:JC
                  - type: meld
                    cards:
                    - 3H
                    - JK:4H
                    - 5H
                  - type: discard
                    card: 2C
                  - type: discard
                    card: 7C
                  - type: discard
                    card: 9C
                  - type: discard
                    card: TC
                  - type: discard
                    card: 7D
                  - type: discard
                    card: 3H
                  - type: discard
                    card: 5H
                  - type: discard
                    card: QH
                  - type: discard
                    card: 2S
                  - type: discard
                    card: TS
                  - type: discard
                    card: JK
                  results: []
                  winners: []
                  end_reason: null
                  rematch_of: null
                  rematch: null
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '403':
          $ref: '#/components/responses/Error403'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '413':
          $ref: '#/components/responses/Error413'
        '422':
          $ref: '#/components/responses/Error422'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      security:
      - token: []
  /v1/games/{game_id}/events:
    get:
      tags:
      - events
      operationId: list_events
      summary: The events of a game as you may see them. With `wait`, this is a long poll.
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: query
        name: seat
        description: 'Once the game has finished: as this seat saw it, or `all` cards open.'
        schema:
          type: string
          pattern: ^([0-5]|all)$
        required: false
      - in: query
        name: after
        description: Start after this `seq`.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 9007199254740991
        required: false
      - in: query
        name: wait
        description: Hold an empty answer for up to this many seconds.
        schema:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 30.0
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          pattern: ^[0-9]{1,15}$(?!\n)
        required: false
      - in: query
        name: limit
        description: The most items on a page.
        schema:
          type: integer
          default: 1000
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventList'
              example:
                items:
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
                  rules_version: 1
                  seats:
                  - player:n5r2thq7d4kc6mxe
                  - bot:greedy
                  commitment: f0a7447cc7c8ab136c4c253e224377ac108af790d55cd9a9dd372bf2a7a3e737
                  practice: true
                  creator: n5r2thq7d4kc6mxe
                  auto_start: true
                  listed: true
                  rematch_of: null
                - seq: 2
                  type: player_joined
                  at: '2026-01-31T12:00:00.000Z'
                  seat: 0
                  player:
                    id: n5r2thq7d4kc6mxe
                    name: north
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
                  hand:
                  - 2C
                  - 7C
                  - 9C
                  - TC
                  - 3H
                  - 5H
                  - QH
                  - 2S
                  - TS
                  - JK
                - seq: 5
                  type: card_drawn
                  at: '2026-01-31T12:00:00.000Z'
                  seat: 0
                  source: stock
                  card: 7D
                next: null
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '422':
          $ref: '#/components/responses/Error422'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      security:
      - token: []
      - {}
  /v1/games/{game_id}/stream:
    get:
      tags:
      - events
      operationId: stream_game
      summary: Follow a game.
      description: Server-Sent Events whose `id` is the `seq` and whose `data` is the event. The stream
        has a comment line as its heartbeat, and closes after `game_ended`.
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      - in: query
        name: seat
        description: 'Once the game has finished: as this seat saw it, or `all` cards open.'
        schema:
          type: string
          pattern: ^([0-5]|all)$
        required: false
      - in: query
        name: after
        description: Start after this `seq`.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 9007199254740991
        required: false
      - in: header
        name: Last-Event-ID
        description: Resume after this `seq`. It wins over `after`.
        schema:
          type: string
          pattern: ^[0-9]{1,15}$
      responses:
        '200':
          description: OK
          content:
            text/event-stream:
              x-item-schema:
                $ref: '#/components/schemas/Event'
              example: 'data: {"seq":5,"type":"card_drawn","at":"2026-01-31T12:00:00.000Z","seat":0,"source":"stock","card":"7D"}


                '
        '204':
          description: You have had `game_ended`. Do not connect again.
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '422':
          $ref: '#/components/responses/Error422'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      security:
      - token: []
      - {}
  /v1/games/{game_id}/record:
    get:
      tags:
      - records
      operationId: get_record
      summary: The signed record of a finished game.
      parameters:
      - in: path
        name: game_id
        required: true
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Record'
              example:
                format: 1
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
                  rules_version: 1
                  seats:
                  - player:n5r2thq7d4kc6mxe
                  - bot:greedy
                  commitment: f0a7447cc7c8ab136c4c253e224377ac108af790d55cd9a9dd372bf2a7a3e737
                  practice: true
                  creator: n5r2thq7d4kc6mxe
                  auto_start: true
                  listed: true
                  rematch_of: null
                  setup:
                    dealer: 1
                    seed: example
                - seq: 2
                  type: player_joined
                  at: '2026-01-31T12:00:00.000Z'
                  seat: 0
                  player:
                    id: n5r2thq7d4kc6mxe
                    name: north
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
                  deck:
                  - 9C
                  - JK
                  - JK
                  - AD
                  - TC
                  - 7S
                  - TS
                  - 6S
                  - 5H
                  - 8H
                  - QH
                  - 8C
                  - 7C
                  - TH
                  - 2S
                  - 8S
                  - 3H
                  - 9H
                  - 2C
                  - 4D
                  - 6C
                  - 7D
                  - 5C
                  - AS
                  - 8D
                  - 5D
                  - JS
                  - 6D
                  - AH
                  - 9S
                  - JD
                  - 2H
                  - KH
                  - JC
                  - 4S
                  - 3S
                  - KS
                  - 2D
                  - TD
                  - KD
                  - 3D
                  - QS
                  - QC
                  - 4C
                  - 7H
                  - JH
                  - QD
                  - 5S
                  - 9D
                  - 3C
                  - 6H
                  - KC
                  - AC
                  - 4H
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
                  winners:
                  - 1
                  scores:
                  - 0
                  - 0
                  seed: 50d858e0985ecc7f60418aaf0cc5ab587f42c2570a884095a9e8ccacd0f6545c
                  reason: resigned
                signature:
                  key_id: 139e3940e64b5491
                  value: w1XPxsE1T4bPfpo5DkiKxXJaCKPISdbtWQrGDCw2Z1JhcYnfCIFDliB7MKIS8zBoFFuqd+u1A0eYgmNHWKEKDA==
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '404':
          $ref: '#/components/responses/Error404'
        '409':
          $ref: '#/components/responses/Error409'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      security:
      - token: []
      - {}
  /v1/records:
    get:
      tags:
      - records
      operationId: list_records
      summary: Many records, one to a line, in the order in which their games ended.
      parameters:
      - in: query
        name: variant
        schema:
          type: string
          enum:
          - rummy
          - gin
        required: false
      - in: query
        name: player
        description: A player's id, or `me`, which also finds invitations and unlisted games.
        schema:
          type: string
          pattern: ^(me|[a-z0-9]{16})$
        required: false
      - in: query
        name: since
        description: Games that ended at this time or later.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: limit
        description: Stop after this many records.
        schema:
          type: integer
          minimum: 1
          maximum: 9007199254740991
        required: false
      responses:
        '200':
          description: OK
          content:
            application/x-ndjson:
              x-item-schema:
                $ref: '#/components/schemas/Record'
              example: '{"format":1,"game":"k3v6x2m7q4tb5wza","events":[{"seq":1,"type":"game_created","at":"2026-01-31T12:00:00.000Z","game":"k3v6x2m7q4tb5wza","variant":"rummy","rules":{"target_score":null,"deals":3,"max_turns":200,"turn_seconds":null,"decks":1,"jokers":2,"ace":"either","multiple_melds":false,"meld_before_lay_off":false,"distinct_suits":false,"final_discard":false,"rummy_bonus":false,"empty_stock":"turn_over"},"rules_version":1,"seats":["player:n5r2thq7d4kc6mxe","bot:greedy"],"commitment":"f0a7447cc7c8ab136c4c253e224377ac108af790d55cd9a9dd372bf2a7a3e737","practice":true,"creator":"n5r2thq7d4kc6mxe","auto_start":true,"listed":true,"rematch_of":null,"setup":{"dealer":1,"seed":"example"}},{"seq":2,"type":"player_joined","at":"2026-01-31T12:00:00.000Z","seat":0,"player":{"id":"n5r2thq7d4kc6mxe","name":"north"},"entropy":null},{"seq":3,"type":"game_started","at":"2026-01-31T12:00:00.000Z","entropy":[]},{"seq":4,"type":"deal_started","at":"2026-01-31T12:00:00.000Z","deal":1,"dealer":1,"upcard":"6C","deck":["9C","JK","JK","AD","TC","7S","TS","6S","5H","8H","QH","8C","7C","TH","2S","8S","3H","9H","2C","4D","6C","7D","5C","AS","8D","5D","JS","6D","AH","9S","JD","2H","KH","JC","4S","3S","KS","2D","TD","KD","3D","QS","QC","4C","7H","JH","QD","5S","9D","3C","6H","KC","AC","4H"]},{"seq":5,"type":"card_drawn","at":"2026-01-31T12:00:00.000Z","seat":0,"source":"stock","card":"7D"},{"seq":6,"type":"player_resigned","at":"2026-01-31T12:00:00.000Z","seat":0},{"seq":7,"type":"game_ended","at":"2026-01-31T12:00:00.000Z","winners":[1],"scores":[0,0],"seed":"50d858e0985ecc7f60418aaf0cc5ab587f42c2570a884095a9e8ccacd0f6545c","reason":"resigned"}],"signature":{"key_id":"139e3940e64b5491","value":"w1XPxsE1T4bPfpo5DkiKxXJaCKPISdbtWQrGDCw2Z1JhcYnfCIFDliB7MKIS8zBoFFuqd+u1A0eYgmNHWKEKDA=="}}

                '
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '422':
          $ref: '#/components/responses/Error422'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      security:
      - token: []
      - {}
  /v1/keys:
    get:
      tags:
      - records
      operationId: list_keys
      summary: Every key that this server has signed with. Save the reply for `rommi verify --keys`.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KeyList'
              example:
                items:
                - key_id: 139e3940e64b5491
                  public_key: O2onvM62pC1io6jQKm8Nc2UyFXcd4kOmOsBIoYtZ2ik=
                next: null
        '400':
          $ref: '#/components/responses/Error400'
        '401':
          $ref: '#/components/responses/Error401'
        '429':
          $ref: '#/components/responses/Error429'
        '503':
          $ref: '#/components/responses/Error503'
      security:
      - token: []
      - {}
  /v1/variants:
    get:
      tags:
      - catalog
      operationId: list_variants
      summary: 'Each variant with its rules, their defaults and their ranges: enough to build a form.'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/VariantList'
              example:
                items:
                - name: gin
                  title: Gin Rummy
                  min_seats: 2
                  max_seats: 2
                  rules:
                  - name: target_score
                    type: integer
                    default: 100
                    description: The first to reach this score wins. Not with `deals`.
                    nullable: true
                    minimum: 1
                    maximum: 10000
                  - name: deals
                    type: integer
                    default: null
                    description: Play this many deals. Not with `target_score`.
                    nullable: true
                    minimum: 1
                    maximum: 500
                  - name: max_turns
                    type: integer
                    default: 200
                    description: After this many discards a deal is blocked.
                    nullable: false
                    minimum: 1
                    maximum: 1000
                  - name: turn_seconds
                    type: integer
                    default: null
                    description: After this long the server finishes a turn.
                    nullable: true
                    minimum: 1
                    maximum: 604800
                  - name: knock_limit
                    type: integer
                    default: 10
                    description: The most deadwood that a knocker may have.
                    nullable: false
                    minimum: 0
                    maximum: 100
                  - name: gin_bonus
                    type: integer
                    default: 25
                    description: Points for going gin.
                    nullable: false
                    minimum: 0
                    maximum: 1000
                  - name: undercut_bonus
                    type: integer
                    default: 25
                    description: Points for an undercut.
                    nullable: false
                    minimum: 0
                    maximum: 1000
                  - name: game_bonus
                    type: integer
                    default: 0
                    description: Points that the winner adds at the end.
                    nullable: false
                    minimum: 0
                    maximum: 1000
                  - name: box_bonus
                    type: integer
                    default: 0
                    description: Points for each deal won, added at the end.
                    nullable: false
                    minimum: 0
                    maximum: 1000
                  - name: oklahoma
                    type: boolean
                    default: false
                    description: The first upcard sets the knock limit; an ace means gin only.
                    nullable: false
                next: null
        '400':
          $ref: '#/components/responses/Error400'
  /v1/bots:
    get:
      tags:
      - catalog
      operationId: list_bots
      summary: The built-in bots.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BotList'
              example:
                items:
                - name: random
                  description: Plays any legal move.
                next: null
        '400':
          $ref: '#/components/responses/Error400'
  /healthz:
    get:
      tags:
      - health
      operationId: get_health
      summary: Whether this process is alive.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              example:
                status: ok
        '400':
          $ref: '#/components/responses/Error400'
  /readyz:
    get:
      tags:
      - health
      operationId: get_readiness
      summary: Whether the store answers, and a worker and a dispatcher are running.
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              example:
                status: ok
        '400':
          $ref: '#/components/responses/Error400'
        '503':
          $ref: '#/components/responses/Error503'
  /metrics:
    get:
      tags:
      - health
      operationId: get_metrics
      summary: Metrics for Prometheus.
      responses:
        '200':
          description: OK
          content:
            text/plain:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Error400'
tags:
- name: players
  description: Accounts, tokens and ratings.
- name: lobby
  description: Creating games, and taking and leaving their seats.
- name: games
  description: Finding games, and looking at them.
- name: moves
  description: Playing.
- name: events
  description: What has happened in a game, and what happens next.
- name: records
  description: Finished games, signed, to check without trusting the server.
- name: catalog
  description: What can be played, and against whom.
- name: health
  description: For load balancers and monitoring.
openapi: 3.1.0
components:
  schemas:
    DrawMove:
      type: object
      properties:
        expected_version:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: Refuse the request unless the game has this `version`. Once a request.
        type:
          type: string
          enum:
          - draw
        source:
          type: string
          enum:
          - stock
          - discard
      required:
      - source
      - type
      additionalProperties: false
    MeldMove:
      type: object
      properties:
        expected_version:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: Refuse the request unless the game has this `version`. Once a request.
        type:
          type: string
          enum:
          - meld
        cards:
          type: array
          items:
            type: string
            description: '`TH`, `JK`, `JK:5H` or `JK:5`. Also in lower case, with `10` or with `♥`.'
      required:
      - cards
      - type
      additionalProperties: false
    LayOffMove:
      type: object
      properties:
        expected_version:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: Refuse the request unless the game has this `version`. Once a request.
        type:
          type: string
          enum:
          - lay_off
        card:
          type: string
          description: '`TH`, `JK`, `JK:5H` or `JK:5`. Also in lower case, with `10` or with `♥`.'
        meld:
          type: integer
          description: The `id` of a meld.
      required:
      - card
      - meld
      - type
      additionalProperties: false
    SwapJokerMove:
      type: object
      properties:
        expected_version:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: Refuse the request unless the game has this `version`. Once a request.
        type:
          type: string
          enum:
          - swap_joker
        card:
          type: string
          description: '`TH`, `JK`, `JK:5H` or `JK:5`. Also in lower case, with `10` or with `♥`.'
        meld:
          type: integer
          description: The `id` of a meld.
      required:
      - card
      - meld
      - type
      additionalProperties: false
    DiscardMove:
      type: object
      properties:
        expected_version:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: Refuse the request unless the game has this `version`. Once a request.
        type:
          type: string
          enum:
          - discard
        card:
          type: string
          description: '`TH`, `JK`, `JK:5H` or `JK:5`. Also in lower case, with `10` or with `♥`.'
      required:
      - card
      - type
      additionalProperties: false
    KnockMove:
      type: object
      properties:
        expected_version:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: Refuse the request unless the game has this `version`. Once a request.
        type:
          type: string
          enum:
          - knock
        card:
          type: string
          description: '`TH`, `JK`, `JK:5H` or `JK:5`. Also in lower case, with `10` or with `♥`.'
        melds:
          type: array
          description: Leave it out for the least deadwood.
          items:
            type: array
            items:
              type: string
              description: '`TH`, `JK`, `JK:5H` or `JK:5`. Also in lower case, with `10` or with `♥`.'
      required:
      - card
      - type
      additionalProperties: false
    PassMove:
      type: object
      properties:
        expected_version:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: Refuse the request unless the game has this `version`. Once a request.
        type:
          type: string
          enum:
          - pass
      required:
      - type
      additionalProperties: false
    ResignMove:
      type: object
      properties:
        expected_version:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: Refuse the request unless the game has this `version`. Once a request.
        type:
          type: string
          enum:
          - resign
      required:
      - type
      additionalProperties: false
    Move:
      oneOf:
      - $ref: '#/components/schemas/DrawMove'
      - $ref: '#/components/schemas/MeldMove'
      - $ref: '#/components/schemas/LayOffMove'
      - $ref: '#/components/schemas/SwapJokerMove'
      - $ref: '#/components/schemas/DiscardMove'
      - $ref: '#/components/schemas/KnockMove'
      - $ref: '#/components/schemas/PassMove'
      - $ref: '#/components/schemas/ResignMove'
      discriminator:
        propertyName: type
        mapping:
          draw: '#/components/schemas/DrawMove'
          meld: '#/components/schemas/MeldMove'
          lay_off: '#/components/schemas/LayOffMove'
          swap_joker: '#/components/schemas/SwapJokerMove'
          discard: '#/components/schemas/DiscardMove'
          knock: '#/components/schemas/KnockMove'
          pass: '#/components/schemas/PassMove'
          resign: '#/components/schemas/ResignMove'
    Rules:
      type: object
      properties:
        target_score:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 10000
          description: The first to reach this score wins. Not with `deals`.
        deals:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 500
          description: Play this many deals. Not with `target_score`.
        max_turns:
          type: integer
          minimum: 1
          maximum: 1000
          description: After this many discards a deal is blocked.
        turn_seconds:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 604800
          description: After this long the server finishes a turn.
        decks:
          type: integer
          minimum: 1
          maximum: 2
          description: Packs of 52 cards. In rummy only.
        jokers:
          type: integer
          minimum: 0
          maximum: 4
          description: Jokers added to the pack. In rummy only.
        ace:
          type: string
          enum:
          - either
          - low
          - around
          description: Where the ace goes in a run; `around` allows K-A-2. In rummy only.
        multiple_melds:
          type: boolean
          description: Any number of melds in a turn. In rummy only.
        meld_before_lay_off:
          type: boolean
          description: No lay-off or swap before a meld of one's own. In rummy only.
        distinct_suits:
          type: boolean
          description: No suit twice in a set. In rummy only.
        final_discard:
          type: boolean
          description: The last card must be discarded. In rummy only.
        rummy_bonus:
          type: boolean
          description: Double points for going out in one turn. In rummy only.
        empty_stock:
          type: string
          enum:
          - turn_over
          - reshuffle
          - block
          description: What drawing from the empty stock does. In rummy only.
        knock_limit:
          type: integer
          minimum: 0
          maximum: 100
          description: The most deadwood that a knocker may have. In gin only.
        gin_bonus:
          type: integer
          minimum: 0
          maximum: 1000
          description: Points for going gin. In gin only.
        undercut_bonus:
          type: integer
          minimum: 0
          maximum: 1000
          description: Points for an undercut. In gin only.
        game_bonus:
          type: integer
          minimum: 0
          maximum: 1000
          description: Points that the winner adds at the end. In gin only.
        box_bonus:
          type: integer
          minimum: 0
          maximum: 1000
          description: Points for each deal won, added at the end. In gin only.
        oklahoma:
          type: boolean
          description: The first upcard sets the knock limit; an ace means gin only. In gin only.
      additionalProperties: true
    Practice:
      type: object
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
            items:
              type: string
        seed:
          type: string
          description: Any text. Its SHA-256 is the seed.
      additionalProperties: false
    GameCreated:
      type: object
      properties:
        seq:
          type: integer
          description: From 1, without gaps, and the same for every viewer.
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - game_created
        game:
          type: string
        variant:
          type: string
        rules:
          $ref: '#/components/schemas/Rules'
        rules_version:
          type: integer
        seats:
          type: array
          description: Each is `open`, `bot:NAME` or `player:ID`.
          items:
            type: string
        commitment:
          type: string
        practice:
          type: boolean
        creator:
          type:
          - string
          - 'null'
        auto_start:
          type: boolean
        listed:
          type: boolean
        rematch_of:
          type:
          - string
          - 'null'
        setup:
          description: In records and with `?seat=all`.
          $ref: '#/components/schemas/Practice'
      required:
      - at
      - auto_start
      - commitment
      - creator
      - game
      - listed
      - practice
      - rematch_of
      - rules
      - rules_version
      - seats
      - seq
      - type
      - variant
    Player:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
      required:
      - id
      - name
    PlayerJoined:
      type: object
      properties:
        seq:
          type: integer
          description: From 1, without gaps, and the same for every viewer.
        at:
          type: string
          format: date-time
        seat:
          type: integer
        type:
          type: string
          enum:
          - player_joined
        player:
          $ref: '#/components/schemas/Player'
        entropy:
          type:
          - string
          - 'null'
      required:
      - at
      - entropy
      - player
      - seat
      - seq
      - type
    PlayerLeft:
      type: object
      properties:
        seq:
          type: integer
          description: From 1, without gaps, and the same for every viewer.
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - player_left
        seat:
          type:
          - integer
          - 'null'
          description: Null for a creator who had no seat.
        player:
          $ref: '#/components/schemas/Player'
      required:
      - at
      - player
      - seat
      - seq
      - type
    GameStarted:
      type: object
      properties:
        seq:
          type: integer
          description: From 1, without gaps, and the same for every viewer.
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - game_started
        entropy:
          type: array
          description: All that players added, in order.
          items:
            type: string
      required:
      - at
      - entropy
      - seq
      - type
    DealStarted:
      type: object
      properties:
        seq:
          type: integer
          description: From 1, without gaps, and the same for every viewer.
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - deal_started
        deal:
          type: integer
        dealer:
          type: integer
        upcard:
          type: string
          pattern: ^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$
        hand:
          type: array
          description: Your own.
          items:
            type: string
            pattern: ^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$
        deck:
          type: array
          description: The shuffled pack, top card first. In records and with `?seat=all`.
          items:
            type: string
            pattern: ^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$
      required:
      - at
      - deal
      - dealer
      - seq
      - type
      - upcard
    CardDrawn:
      type: object
      properties:
        seq:
          type: integer
          description: From 1, without gaps, and the same for every viewer.
        at:
          type: string
          format: date-time
        seat:
          type: integer
        type:
          type: string
          enum:
          - card_drawn
        source:
          type: string
          enum:
          - stock
          - discard
        card:
          type: string
          description: From the stock, it is shown to the drawer alone.
          pattern: ^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$
      required:
      - at
      - seat
      - seq
      - source
      - type
    StockTurned:
      type: object
      properties:
        seq:
          type: integer
          description: From 1, without gaps, and the same for every viewer.
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - stock_turned
        reshuffled:
          type: boolean
        stock:
          type: array
          description: The new stock, top card first. In records and with `?seat=all`.
          items:
            type: string
            pattern: ^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$
      required:
      - at
      - reshuffled
      - seq
      - type
    MeldLaid:
      type: object
      properties:
        seq:
          type: integer
          description: From 1, without gaps, and the same for every viewer.
        at:
          type: string
          format: date-time
        seat:
          type: integer
        type:
          type: string
          enum:
          - meld_laid
        meld:
          type: integer
        cards:
          type: array
          items:
            type: string
            pattern: ^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$
      required:
      - at
      - cards
      - meld
      - seat
      - seq
      - type
    CardLaidOff:
      type: object
      properties:
        seq:
          type: integer
          description: From 1, without gaps, and the same for every viewer.
        at:
          type: string
          format: date-time
        seat:
          type: integer
        type:
          type: string
          enum:
          - card_laid_off
        meld:
          type: integer
        card:
          type: string
          pattern: ^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$
      required:
      - at
      - card
      - meld
      - seat
      - seq
      - type
    JokerSwapped:
      type: object
      properties:
        seq:
          type: integer
          description: From 1, without gaps, and the same for every viewer.
        at:
          type: string
          format: date-time
        seat:
          type: integer
        type:
          type: string
          enum:
          - joker_swapped
        meld:
          type: integer
        card:
          type: string
          description: The card that took the joker's place.
          pattern: ^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$
      required:
      - at
      - card
      - meld
      - seat
      - seq
      - type
    CardDiscarded:
      type: object
      properties:
        seq:
          type: integer
          description: From 1, without gaps, and the same for every viewer.
        at:
          type: string
          format: date-time
        seat:
          type: integer
        type:
          type: string
          enum:
          - card_discarded
        card:
          type: string
          pattern: ^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$
      required:
      - at
      - card
      - seat
      - seq
      - type
    Knocked:
      type: object
      properties:
        seq:
          type: integer
          description: From 1, without gaps, and the same for every viewer.
        at:
          type: string
          format: date-time
        seat:
          type: integer
        type:
          type: string
          enum:
          - knocked
        card:
          type: string
          description: The discard.
          pattern: ^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$
        melds:
          type: array
          items:
            type: array
            items:
              type: string
              pattern: ^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$
      required:
      - at
      - card
      - melds
      - seat
      - seq
      - type
    UpcardPassed:
      type: object
      properties:
        seq:
          type: integer
          description: From 1, without gaps, and the same for every viewer.
        at:
          type: string
          format: date-time
        seat:
          type: integer
        type:
          type: string
          enum:
          - upcard_passed
      required:
      - at
      - seat
      - seq
      - type
    TurnTimedOut:
      type: object
      properties:
        seq:
          type: integer
          description: From 1, without gaps, and the same for every viewer.
        at:
          type: string
          format: date-time
        seat:
          type: integer
        type:
          type: string
          enum:
          - turn_timed_out
      required:
      - at
      - seat
      - seq
      - type
    ClockRestarted:
      type: object
      properties:
        seq:
          type: integer
          description: From 1, without gaps, and the same for every viewer.
        at:
          type: string
          format: date-time
        seat:
          type: integer
        type:
          type: string
          enum:
          - clock_restarted
      required:
      - at
      - seat
      - seq
      - type
    PlayerResigned:
      type: object
      properties:
        seq:
          type: integer
          description: From 1, without gaps, and the same for every viewer.
        at:
          type: string
          format: date-time
        seat:
          type: integer
        type:
          type: string
          enum:
          - player_resigned
      required:
      - at
      - seat
      - seq
      - type
    LaidOff:
      type: object
      properties:
        card:
          type: string
          pattern: ^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$
        meld:
          type: integer
          description: The knocker's meld that the card goes on.
      required:
      - card
      - meld
    Arrangement:
      type: object
      properties:
        seat:
          type: integer
        melds:
          type: array
          items:
            type: array
            items:
              type: string
              pattern: ^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$
        lay_offs:
          type: array
          items:
            $ref: '#/components/schemas/LaidOff'
        unmatched:
          type: array
          items:
            type: string
            pattern: ^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$
        deadwood:
          type: integer
          description: The points in `unmatched`.
      required:
      - deadwood
      - lay_offs
      - melds
      - seat
      - unmatched
    DealEnded:
      type: object
      properties:
        seq:
          type: integer
          description: From 1, without gaps, and the same for every viewer.
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - deal_ended
        deal:
          type: integer
        reason:
          type: string
          description: '`went_out` or `blocked`; in Gin `knock`, `gin`, `undercut` or `blocked`.'
        hands:
          type: array
          description: By seat.
          items:
            type: array
            items:
              type: string
              pattern: ^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$
        arrangements:
          type: array
          description: 'Gin: how each hand was counted.'
          items:
            $ref: '#/components/schemas/Arrangement'
      required:
      - at
      - deal
      - hands
      - reason
      - seq
      - type
    DealScored:
      type: object
      properties:
        seq:
          type: integer
          description: From 1, without gaps, and the same for every viewer.
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - deal_scored
        deal:
          type: integer
        winner:
          type:
          - integer
          - 'null'
        points:
          type: integer
        scores:
          type: array
          description: The totals, by seat.
          items:
            type: integer
      required:
      - at
      - deal
      - points
      - scores
      - seq
      - type
      - winner
    GameEnded:
      type: object
      properties:
        seq:
          type: integer
          description: From 1, without gaps, and the same for every viewer.
        at:
          type: string
          format: date-time
        type:
          type: string
          enum:
          - game_ended
        winners:
          type: array
          items:
            type: integer
        scores:
          type: array
          description: The totals, by seat, with any bonuses.
          items:
            type: integer
        seed:
          type: string
          description: In hex.
        reason:
          type: string
          enum:
          - target_reached
          - deals_played
          - resigned
          - abandoned
          - cancelled
      required:
      - at
      - reason
      - scores
      - seed
      - seq
      - type
      - winners
    Event:
      oneOf:
      - $ref: '#/components/schemas/GameCreated'
      - $ref: '#/components/schemas/PlayerJoined'
      - $ref: '#/components/schemas/PlayerLeft'
      - $ref: '#/components/schemas/GameStarted'
      - $ref: '#/components/schemas/DealStarted'
      - $ref: '#/components/schemas/CardDrawn'
      - $ref: '#/components/schemas/StockTurned'
      - $ref: '#/components/schemas/MeldLaid'
      - $ref: '#/components/schemas/CardLaidOff'
      - $ref: '#/components/schemas/JokerSwapped'
      - $ref: '#/components/schemas/CardDiscarded'
      - $ref: '#/components/schemas/Knocked'
      - $ref: '#/components/schemas/UpcardPassed'
      - $ref: '#/components/schemas/TurnTimedOut'
      - $ref: '#/components/schemas/ClockRestarted'
      - $ref: '#/components/schemas/PlayerResigned'
      - $ref: '#/components/schemas/DealEnded'
      - $ref: '#/components/schemas/DealScored'
      - $ref: '#/components/schemas/GameEnded'
      discriminator:
        propertyName: type
        mapping:
          game_created: '#/components/schemas/GameCreated'
          player_joined: '#/components/schemas/PlayerJoined'
          player_left: '#/components/schemas/PlayerLeft'
          game_started: '#/components/schemas/GameStarted'
          deal_started: '#/components/schemas/DealStarted'
          card_drawn: '#/components/schemas/CardDrawn'
          stock_turned: '#/components/schemas/StockTurned'
          meld_laid: '#/components/schemas/MeldLaid'
          card_laid_off: '#/components/schemas/CardLaidOff'
          joker_swapped: '#/components/schemas/JokerSwapped'
          card_discarded: '#/components/schemas/CardDiscarded'
          knocked: '#/components/schemas/Knocked'
          upcard_passed: '#/components/schemas/UpcardPassed'
          turn_timed_out: '#/components/schemas/TurnTimedOut'
          clock_restarted: '#/components/schemas/ClockRestarted'
          player_resigned: '#/components/schemas/PlayerResigned'
          deal_ended: '#/components/schemas/DealEnded'
          deal_scored: '#/components/schemas/DealScored'
          game_ended: '#/components/schemas/GameEnded'
    MoveBatch:
      type: object
      properties:
        expected_version:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 9007199254740991
          description: Refuse the request unless the game has this `version`. Once a request.
        moves:
          type: array
          minItems: 1
          maxItems: 32
          items:
            $ref: '#/components/schemas/Move'
      required:
      - moves
      additionalProperties: false
    MoveRequest:
      oneOf:
      - $ref: '#/components/schemas/Move'
      - $ref: '#/components/schemas/MoveBatch'
    Problem:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        code:
          type: string
          description: 'Stable, and what a program should look at. More may be added. 400: malformed_json,
            bad_request; 401: unauthorized; 403: not_seated, forbidden; 404: not_found; 405: method_not_allowed;
            409: game_full, already_seated, game_not_open, seats_open, game_not_finished, version_conflict,
            game_not_active, not_your_turn, wrong_phase; 413: too_large; 422: invalid_request, idempotency_key_reused,
            card_not_in_hand, no_such_meld, meld_limit, meld_required, invalid_meld, ambiguous_joker,
            no_joker_to_swap, does_not_fit, discard_required, just_taken, deadwood_too_high; 429: rate_limited;
            500: internal_error; 503: store_unavailable, busy.'
        detail:
          type: string
          description: What went wrong, for a person.
        field:
          type: string
          description: 'With `invalid_request`: the field, as a dotted path.'
        readings:
          type: array
          description: 'With `ambiguous_joker`: what the cards could be.'
          items:
            type: array
            items:
              type: string
              pattern: ^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$
        move:
          type: integer
          description: Which move of the request was refused, from 0.
        version:
          type: integer
          description: 'With `version_conflict`: the version of the game.'
        limit:
          type: string
          description: 'With `rate_limited`: requests, sign_ups, games or streams.'
        retry_after:
          type: integer
          description: 'With `rate_limited`: seconds, as in `Retry-After`.'
      required:
      - code
      - detail
      - status
      - title
      - type
    NewPlayer:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        token:
          type: string
          description: 'Shown this once. Send it as `Authorization: Bearer TOKEN`.'
      required:
      - id
      - name
      - token
    NewToken:
      type: object
      properties:
        token:
          type: string
          description: The old token stops working when this one is first used.
      required:
      - token
    Rating:
      type: object
      properties:
        variant:
          type: string
        rating:
          type: number
          description: '`mu` less three times `sigma`.'
        mu:
          type: number
          description: Estimated skill.
        sigma:
          type: number
          description: How uncertain the estimate is.
        games:
          type: integer
          description: Rated games.
        wins:
          type: integer
          description: Rated games won, alone or not.
      required:
      - games
      - mu
      - rating
      - sigma
      - variant
      - wins
    Profile:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        created_at:
          type: string
          format: date-time
        games:
          type: integer
          description: Rated games, of all variants.
        wins:
          type: integer
        ratings:
          type: array
          description: One for each variant with a rated game.
          items:
            $ref: '#/components/schemas/Rating'
      required:
      - created_at
      - games
      - id
      - name
      - ratings
      - wins
    LeaderboardEntry:
      type: object
      properties:
        variant:
          type: string
        rating:
          type: number
          description: '`mu` less three times `sigma`.'
        mu:
          type: number
          description: Estimated skill.
        sigma:
          type: number
          description: How uncertain the estimate is.
        games:
          type: integer
          description: Rated games.
        wins:
          type: integer
          description: Rated games won, alone or not.
        rank:
          type: integer
          description: From 1.
        player:
          anyOf:
          - $ref: '#/components/schemas/Player'
          - type: 'null'
        bot:
          type:
          - string
          - 'null'
          description: The name of a built-in bot.
      required:
      - bot
      - games
      - mu
      - player
      - rank
      - rating
      - sigma
      - variant
      - wins
    Leaderboard:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/LeaderboardEntry'
        next:
          type:
          - string
          - 'null'
          description: The `cursor` of the next page, if there is one.
      required:
      - items
      - next
    Notice:
      type: object
      properties:
        type:
          type: string
          enum:
          - invited
          - started
          - your_turn
          - ended
        game:
          type: string
          description: The id of the game.
        version:
          type: integer
      required:
      - game
      - type
      - version
    Seat:
      type: object
      properties:
        seat:
          type: integer
          description: From 0, clockwise.
        player:
          anyOf:
          - $ref: '#/components/schemas/Player'
          - type: 'null'
        bot:
          type:
          - string
          - 'null'
        reserved_for:
          type:
          - string
          - 'null'
          description: The id of the player for whom this empty seat is kept.
        cards:
          type: integer
          description: How many cards the seat holds.
        score:
          type: integer
        resigned:
          type: boolean
      required:
      - bot
      - cards
      - player
      - reserved_for
      - resigned
      - score
      - seat
    Meld:
      type: object
      properties:
        id:
          type: integer
          description: From 0 in each deal.
        seat:
          type: integer
          description: Who laid it.
        kind:
          type: string
          enum:
          - set
          - run
        cards:
          type: array
          description: A run from its low end; a set in suit order, jokers last.
          items:
            type: string
            pattern: ^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$
      required:
      - cards
      - id
      - kind
      - seat
    Deal:
      type: object
      properties:
        number:
          type: integer
          description: From 1.
        first_seq:
          type: integer
          description: The `seq` of this deal's `deal_started`.
        dealer:
          type: integer
        turn:
          type:
          - integer
          - 'null'
          description: The seat that has to move.
        phase:
          type: string
          enum:
          - upcard
          - draw
          - play
          - scoring
          - over
          description: In `scoring` the server is about to score or to end the game.
        deadline:
          type:
          - string
          - 'null'
          description: When the turn clock runs out.
          format: date-time
        hand:
          type:
          - array
          - 'null'
          description: Your own cards. Null for a spectator.
          items:
            type: string
            pattern: ^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$
        hands:
          type: array
          description: 'With `?seat=all`: every seat''s cards.'
          items:
            type: array
            items:
              type: string
              pattern: ^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$
        stock:
          type: integer
          description: How many cards the stock holds.
        discard:
          type: array
          description: From the bottom to the top.
          items:
            type: string
            pattern: ^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$
        melds:
          type: array
          items:
            $ref: '#/components/schemas/Meld'
        knock_limit:
          type: integer
          description: 'Gin: the most deadwood for a knock in this deal.'
        best_melds:
          type:
          - array
          - 'null'
          description: 'Gin: your melds with the least deadwood.'
          items:
            type: array
            items:
              type: string
              pattern: ^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$
        deadwood:
          type:
          - integer
          - 'null'
          description: 'Gin: the points that `best_melds` leave.'
      required:
      - deadline
      - dealer
      - discard
      - first_seq
      - hand
      - melds
      - number
      - phase
      - stock
      - turn
    Result:
      type: object
      properties:
        deal:
          type: integer
        winner:
          type:
          - integer
          - 'null'
        points:
          type: integer
        reason:
          type: string
          description: '`went_out` or `blocked`; in Gin `knock`, `gin`, `undercut` or `blocked`.'
      required:
      - deal
      - points
      - reason
      - winner
    Game:
      type: object
      properties:
        id:
          type: string
        variant:
          type: string
        status:
          type: string
          enum:
          - open
          - active
          - finished
        version:
          type: integer
          description: The `seq` of the last event.
        practice:
          type: boolean
        rules:
          description: Every rule of the variant.
          $ref: '#/components/schemas/Rules'
        commitment:
          type: string
          description: The SHA-256 of the seed, in hex.
        creator:
          type:
          - string
          - 'null'
          description: The id of the player who created the game.
        auto_start:
          type: boolean
        listed:
          type: boolean
        created_at:
          type: string
          format: date-time
        updated_at:
          type: string
          description: The time of the last event.
          format: date-time
        you:
          type:
          - integer
          - 'null'
          description: Your seat. Null for a spectator.
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        deal:
          description: Null before the start.
          anyOf:
          - $ref: '#/components/schemas/Deal'
          - type: 'null'
        legal_moves:
          type: array
          description: All that you can post now, but for `resign`.
          items:
            $ref: '#/components/schemas/Move'
        results:
          type: array
          description: The last 20 deals that were scored.
          items:
            $ref: '#/components/schemas/Result'
        winners:
          type: array
          description: Seats.
          items:
            type: integer
        end_reason:
          type:
          - string
          - 'null'
          enum:
          - target_reached
          - deals_played
          - resigned
          - abandoned
          - cancelled
          - null
        rematch_of:
          type:
          - string
          - 'null'
          description: The id of the game that this is the rematch of.
        rematch:
          type:
          - string
          - 'null'
          description: The id of this game's rematch.
      required:
      - auto_start
      - commitment
      - created_at
      - creator
      - deal
      - end_reason
      - id
      - legal_moves
      - listed
      - practice
      - rematch
      - rematch_of
      - results
      - rules
      - seats
      - status
      - updated_at
      - variant
      - version
      - winners
      - you
    GameList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Game'
        next:
          type:
          - string
          - 'null'
          description: The `cursor` of the next page, if there is one.
      required:
      - items
      - next
    MoveReply:
      type: object
      properties:
        events:
          type: array
          description: What the request made happen.
          items:
            $ref: '#/components/schemas/Event'
        game:
          description: The game right after those events.
          $ref: '#/components/schemas/Game'
      required:
      - events
      - game
    EventList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Event'
        next:
          type:
          - string
          - 'null'
          description: The `cursor` of the next page, if there is one.
      required:
      - items
      - next
    Signature:
      type: object
      properties:
        key_id:
          type: string
        value:
          type: string
          description: Ed25519, in Base64, of the RFC 8785 form of the record without `signature`.
      required:
      - key_id
      - value
    Record:
      type: object
      properties:
        format:
          type: integer
        game:
          type: string
        events:
          type: array
          description: The whole log, with nothing hidden.
          items:
            $ref: '#/components/schemas/Event'
        signature:
          $ref: '#/components/schemas/Signature'
      required:
      - events
      - format
      - game
      - signature
    PublicKey:
      type: object
      properties:
        key_id:
          type: string
        public_key:
          type: string
          description: The 32 raw bytes, in Base64.
      required:
      - key_id
      - public_key
    KeyList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/PublicKey'
        next:
          type:
          - string
          - 'null'
          description: The `cursor` of the next page, if there is one.
      required:
      - items
      - next
    RuleInfo:
      type: object
      properties:
        name:
          type: string
        type:
          type: string
          enum:
          - integer
          - boolean
          - choice
        default: {}
        description:
          type: string
        nullable:
          type: boolean
          description: Whether null is a value of this rule.
        minimum:
          type: integer
        maximum:
          type: integer
        choices:
          type: array
          items:
            type: string
      required:
      - default
      - description
      - name
      - nullable
      - type
    VariantInfo:
      type: object
      properties:
        name:
          type: string
        title:
          type: string
        min_seats:
          type: integer
        max_seats:
          type: integer
        rules:
          type: array
          items:
            $ref: '#/components/schemas/RuleInfo'
      required:
      - max_seats
      - min_seats
      - name
      - rules
      - title
    VariantList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/VariantInfo'
        next:
          type:
          - string
          - 'null'
          description: The `cursor` of the next page, if there is one.
      required:
      - items
      - next
    BotInfo:
      type: object
      properties:
        name:
          type: string
          description: A seat `bot:NAME` is played by this bot.
        description:
          type: string
      required:
      - description
      - name
    BotList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/BotInfo'
        next:
          type:
          - string
          - 'null'
          description: The `cursor` of the next page, if there is one.
      required:
      - items
      - next
    Health:
      type: object
      properties:
        status:
          type: string
          enum:
          - ok
      required:
      - status
    SignUp:
      type: object
      properties:
        name:
          type: string
          description: In any script, without control characters. It need not be unique.
          minLength: 1
          maxLength: 64
      required:
      - name
      additionalProperties: false
    Nothing:
      type: object
      properties: {}
      additionalProperties: false
    NewGame:
      type: object
      properties:
        variant:
          type: string
          default: rummy
          enum:
          - rummy
          - gin
        seats:
          type: array
          description: Each is `me`, `open`, `bot:NAME`, or `player:ID` to keep it for a player.
          items:
            type: string
        rules:
          $ref: '#/components/schemas/Rules'
        auto_start:
          type: boolean
          default: true
          description: Start when the last seat is taken.
        listed:
          type: boolean
          default: true
          description: Show the game in other people's lists.
        practice:
          $ref: '#/components/schemas/Practice'
      required:
      - seats
      additionalProperties: false
    Entropy:
      type: object
      properties:
        entropy:
          type:
          - string
          - 'null'
          description: Your share of the shuffle. Note the `commitment` before you send it.
          pattern: ^[A-Za-z0-9_-]{1,64}$
      additionalProperties: false
    Rematch:
      type: object
      properties:
        entropy:
          type:
          - string
          - 'null'
          description: Your share of the shuffle. Note the `commitment` before you send it.
          pattern: ^[A-Za-z0-9_-]{1,64}$
        auto_start:
          type: boolean
          description: By default, as in the old game.
      additionalProperties: false
  responses:
    Error400:
      description: '`malformed_json`, `bad_request`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Error413:
      description: '`too_large`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Error422:
      description: '`invalid_request`, `idempotency_key_reused`, `card_not_in_hand`, `no_such_meld`, `meld_limit`,
        `meld_required`, `invalid_meld`, `ambiguous_joker`, `no_joker_to_swap`, `does_not_fit`, `discard_required`,
        `just_taken`, `deadwood_too_high`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Error429:
      description: '`rate_limited`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      headers:
        Retry-After:
          description: Seconds to wait.
          required: true
          schema:
            type: integer
    Error503:
      description: '`store_unavailable`, `busy`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
      headers:
        Retry-After:
          description: Seconds to wait.
          required: true
          schema:
            type: integer
    Error401:
      description: '`unauthorized`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Error404:
      description: '`not_found`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Error409:
      description: '`game_full`, `already_seated`, `game_not_open`, `seats_open`, `game_not_finished`,
        `version_conflict`, `game_not_active`, `not_your_turn`, `wrong_phase`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Conflict
            status: 409
            code: wrong_phase
            detail: You have drawn already. End your turn with a discard.
            move: 0
    Error403:
      description: '`not_seated`, `forbidden`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  securitySchemes:
    token:
      type: http
      scheme: bearer
