"""Figures under load, which have no target. Each is measured after a round that warms the server up."""

import concurrent.futures
import json
import random
import statistics
import time

from harness import EPOCH_SECONDS, SPANS_PER_TURN, TURNS_PER_CHAT, expect, message, request, timed, turn, words

TURNS_PER_REQUEST, FULL_LOAD_REQUESTS, HALF_LOAD_REQUESTS = 20, 200, 400
SINGLE_SPAN_SENDERS, SINGLE_SPAN_TURNS = 64, 1000
IMPORTERS, IMPORTS = 8, 800


def chat_turns(name, count):
    dice = random.Random(name)
    chats = max(1, count // TURNS_PER_CHAT)
    return [turn(dice, f"{name}-{each % chats}", (EPOCH_SECONDS + each) * 10**9) for each in range(count)]


def batches(name, count):
    turns = chat_turns(name, count * TURNS_PER_REQUEST)
    return [request(each for spans in turns[first:first + TURNS_PER_REQUEST] for each in spans)
            for first in range(0, len(turns), TURNS_PER_REQUEST)]


def flood(server, bodies, spans, senders):
    """The seconds until all are acknowledged, and until all can be read."""
    before, began = server.visible_spans(), time.monotonic()
    with concurrent.futures.ThreadPoolExecutor(senders) as pool:
        list(pool.map(server.send, bodies))
    acknowledged = time.monotonic() - began
    expect("Spans", server.visible_spans(), before + spans)
    return acknowledged, time.monotonic() - began


def latency(server, scale, table):
    """Requests leave on a fixed schedule, whatever became of earlier ones, and a consistent read follows each."""
    count, size = max(10, round(FULL_LOAD_REQUESTS * scale)), TURNS_PER_REQUEST * SPANS_PER_TURN
    for name in ("warm", "full"):
        _, seconds = flood(server, batches(name, count), count * size, 4)
    interval = 2 * seconds / count
    bodies = batches("half", max(20, round(HALF_LOAD_REQUESTS * scale)))

    def wait_of(body):
        server.send(body)
        return timed(server.visible_spans)

    with concurrent.futures.ThreadPoolExecutor(64) as pool:
        began, waits = time.monotonic(), []
        for index, body in enumerate(bodies):
            time.sleep(max(0, began + index * interval - time.monotonic()))
            waits.append(pool.submit(wait_of, body))
    cuts = statistics.quantiles((each.result() for each in waits), n=100, method="inclusive")
    table.row(f"From acknowledged to readable at half of full load, {size / interval:,.0f} spans/s")
    table.figure("  Median", f"{cuts[49] * 1000:,.0f} ms")
    table.figure("  99th percentile", f"{cuts[98] * 1000:,.0f} ms")


def senders(server, scale, table):
    for name in ("single-warm", "single"):
        # As from an exporter, a root leaves after its children.
        bodies = [request([each]) for spans in chat_turns(name, max(20, round(SINGLE_SPAN_TURNS * scale))) for each in reversed(spans)]
        acknowledged, readable = flood(server, bodies, len(bodies), SINGLE_SPAN_SENDERS)
    table.row(f"One span a request from {SINGLE_SPAN_SENDERS} senders")
    table.figure("  Acknowledged", f"{len(bodies) / acknowledged:,.0f} spans/s")
    table.figure("  Readable", f"{len(bodies) / readable:,.0f} spans/s")


def imports(server, scale, table):
    dice, count = random.Random("imports"), max(20, round(IMPORTS * scale))
    for name in ("import-warm", "import"):
        bodies = [json.dumps({"externalId": f"{name}-{chat}", "metadata": {"channel": "web"}, "messages": [
            message(role, words(dice, length)) for _ in range(TURNS_PER_CHAT) for role, length in (("user", 15), ("assistant", 40))]}).encode()
                  for chat in range(count)]
        before = server.call("/stats?consistent=true")["conversations"]
        with concurrent.futures.ThreadPoolExecutor(IMPORTERS) as pool:
            seconds = timed(lambda: list(pool.map(lambda body: server.call("/conversations", body), bodies)))
        expect("Conversations", server.call("/stats?consistent=true")["conversations"], before + count)
    table.figure(f"Imports of {2 * TURNS_PER_CHAT} messages from {IMPORTERS} senders", f"{count / seconds:,.0f} a second")
