#!/usr/bin/env python3
"""Measures the CPU that the figures take, in a store of one month and then with ten times the turns in that month.

Usage: bench/figures.py [--spans 1000000]. It needs Linux, and only Python's standard library.
TURNBOOK_DATABASE_URL and TURNBOOK_MONGODB_URI, with TURNBOOK_SECRET_KEY, choose other engines, which must be empty.
Their own CPU is not counted.
"""

import argparse
import concurrent.futures
import datetime
import pathlib
import random
import tempfile
import time

from harness import Server, cpu_seconds, engine_settings, expect, request, said, span, words

SPANS_PER_TURN, TURNS_PER_CHAT, CHATS_PER_REQUEST, DAYS = 5, 6, 20, 29
SECOND = 10**9
MODELS = ("gpt-4o", "gpt-4o-mini", "claude-sonnet-4-5")
TOOLS = tuple(f"tool_{letter}" for letter in "abcdefghijkl")
ERRORS = ("Timed out after %d ms", "Order %d was not found", "The carrier answered %d")
WARM_UP_SECONDS, MEASURED_SECONDS = 6, 3


def turn(dice, chat, version, start):
    """A root, two model calls and two tool calls. One tool call in 25 fails, and one turn in 100."""
    trace, end = dice.getrandbits(128), start + int(dice.lognormvariate(1, 0.7) * SECOND)
    root = {"gen_ai.operation.name": "invoke_agent", "gen_ai.conversation.id": chat, "gen_ai.agent.version": version,
            "gen_ai.input.messages": said("user", words(dice, 10)), "gen_ai.output.messages": said("assistant", words(dice, 20))}
    yield span(trace, 1, 0, "invoke_agent", start, end, root, "The agent crashed" if dice.random() < 0.01 else None)
    step = (end - start) // SPANS_PER_TURN
    for number in range(2, SPANS_PER_TURN + 1):
        if number % 2:
            attributes, error = {"gen_ai.operation.name": "chat", "gen_ai.request.model": dice.choice(MODELS),
                                 "gen_ai.usage.input_tokens": dice.randrange(500, 9000), "gen_ai.usage.output_tokens": dice.randrange(400)}, None
        else:
            attributes = {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": dice.choice(TOOLS)}
            error = dice.choice(ERRORS) % dice.randrange(1000) if dice.random() < 0.04 else None
        yield span(trace, number, 1, "step", start + (number - 1) * step, start + number * step, attributes, error)


def fill(server, dice, chats):
    """Sends chats in the order of their starts, which are spread over the last days."""
    now = time.time()
    starts = sorted(int((now - dice.uniform(3600, DAYS * 86400)) * SECOND) for _ in chats)

    def body(first):
        own = random.Random(f"{chats.start} {first}")
        return request([each for at in range(first, min(first + CHATS_PER_REQUEST, len(chats))) for number in range(TURNS_PER_CHAT)
                        for each in turn(own, f"chat-{chats[at]}", f"1.{at % 3}", starts[at] + number * 40 * SECOND)])

    with concurrent.futures.ThreadPoolExecutor(2) as senders:
        list(senders.map(lambda first: server.send(body(first)), range(0, len(chats), CHATS_PER_REQUEST)))
    expect("Spans", server.visible_spans(), chats.stop * TURNS_PER_CHAT * SPANS_PER_TURN)


def cpu_millis(server, path, headers):
    """The server's CPU for one request, once the code is warm."""
    for seconds in (WARM_UP_SECONDS, MEASURED_SECONDS):
        began, before, count = time.monotonic(), cpu_seconds(server.process), 0
        while time.monotonic() - began < seconds:
            server.open(path, headers=headers).read()
            count += 1
    return 1000 * (cpu_seconds(server.process) - before) / count


def sign_in(server):
    answer = server.exchange("/app/sign-in", "key=" + server.key, {"Content-Type": "application/x-www-form-urlencoded"})
    answer.read()
    return answer.getheader("Set-Cookie").split(";")[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spans", type=int, default=1_000_000)
    chats = parser.parse_args().spans // (SPANS_PER_TURN * TURNS_PER_CHAT)
    month = "from=%sT00:00:00Z" % (datetime.date.today() - datetime.timedelta(days=DAYS))
    with tempfile.TemporaryDirectory() as folder:
        server = Server(pathlib.Path(folder), "2g", engine_settings())
        try:
            server.await_start()
            session = sign_in(server)
            questions = {"Overview, in Paris": ("/app/overview", {"Cookie": session + "; turnbook_zone=Europe/Paris"}),
                         "/analytics": ("/analytics?" + month, {}),
                         "/analytics?by=tool": ("/analytics?by=tool&" + month, {}),
                         "/failures": ("/failures?" + month, {}),
                         "/analytics with a filter": ("/analytics?agentVersion=1.1&" + month, {})}
            dice, costs = random.Random(1), []
            for part in (range(chats // 10), range(chats // 10, chats)):
                fill(server, dice, part)
                costs.append({name: cpu_millis(server, *question) for name, question in questions.items()})
        finally:
            server.close()
    for name in questions:
        small, large = costs[0][name], costs[1][name]
        print(f"{name:26} {small:8.1f} ms {large:8.1f} ms with ten times the turns: {large / small:4.1f} times")


if __name__ == "__main__":
    main()
