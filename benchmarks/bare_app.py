"""The baseline: a bare Flask route with one Lua append and a reply of 1.5 kB."""

import os

from flask import Flask, Response, jsonify, request
from redis import Redis

app = Flask(__name__)
append = Redis.from_url(os.environ["ROMMI_REDIS_URL"]).register_script(
    "local seq = redis.call('XLEN', KEYS[1]) + 1 "
    "redis.call('XADD', KEYS[1], seq .. '-0', 'event', ARGV[1]) return seq"
)


@app.post("/v1/games/<game_id>/moves")
def move(game_id: str) -> Response:
    body = request.get_json()
    version = append([f"bare:{game_id}"], [request.get_data()])
    return jsonify(version=version, move=body, game="x" * 1400)
