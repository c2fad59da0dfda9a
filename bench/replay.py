#!/usr/bin/env python3
"""Times live ingest, a rebuild and an export of the same spans, on a server of its own.

Usage: bench/replay.py [--spans N] [--heap 512m]. It needs only Python's standard library.
"""

import argparse
import concurrent.futures
import contextlib
import csv
import io
import json
import math
import os
import pathlib
import random
import secrets
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request

LAUNCHER = pathlib.Path(__file__).resolve().parent.parent / "turnbook"
SPANS_PER_TURN, TURNS_PER_CHAT, CHATS_PER_REQUEST, SENDERS = 6, 5, 85, 4
STEPS_PER_TURN = SPANS_PER_TURN - 1
WORDS = ("order parcel refund invoice delivery address account payment late missing change cancel "
         "when where please thanks my the is not has been will arrive today Friday week number").split()


def span(trace, number, start, name, attributes):
    return {
        "traceId": trace, "spanId": f"{number:016x}", "parentSpanId": "" if number == 1 else f"{1:016x}", "name": name,
        "startTimeUnixNano": str(start + number * 10**8),
        "endTimeUnixNano": str(start + (10 if number == 1 else number + 1) * 10**8),
        "attributes": [{"key": "gen_ai." + key, "value": {"intValue" if isinstance(value, int) else "stringValue": str(value)}}
                       for key, value in {"operation.name": name, **attributes}.items()],
    }


def turn(dice, chat, index):
    """A root, three model calls and two tool calls."""
    def words(count):
        return " ".join(dice.choices(WORDS, k=count))

    def said(role, count):
        return json.dumps([{"role": role, "parts": [{"type": "text", "content": words(count)}]}])

    trace, start = f"{dice.getrandbits(128):032x}", (1_750_000_000 + chat + index * 60) * 10**9
    dialogue = {"input.messages": said("user", 15), "output.messages": said("assistant", 40)}
    spans = [span(trace, 1, start, "invoke_agent", {"conversation.id": f"chat-{chat}", **dialogue})]
    for number in range(2, SPANS_PER_TURN + 1):
        if number % 2:
            spans.append(span(trace, number, start, "execute_tool", {
                "tool.name": "check_order", "tool.call.arguments": json.dumps({"order": dice.getrandbits(24)}),
                "tool.call.result": json.dumps({"status": words(20)})}))
        else:
            spans.append(span(trace, number, start, "chat", {
                "request.model": "model", "usage.input_tokens": 200, "usage.output_tokens": 50, **dialogue}))
    return spans


def write_requests(folder, chats):
    """Made beforehand, so that making them takes no processor from the server."""
    dice, files = random.Random(1), []
    for first in range(0, chats, CHATS_PER_REQUEST):
        for index in range(TURNS_PER_CHAT):
            spans = [each for chat in range(first, min(chats, first + CHATS_PER_REQUEST)) for each in turn(dice, chat, index)]
            files.append(folder / f"request-{len(files)}.json")
            files[-1].write_text(json.dumps({"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]}))
    return files


class Server:
    def __init__(self, folder, heap):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.url, self.key = f"http://127.0.0.1:{port}", secrets.token_hex(24)
        self.http = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        # No setting is inherited, so it never writes to a real database.
        settings = {name: value for name, value in os.environ.items() if not name.startswith("TURNBOOK_")}
        settings.update(TURNBOOK_DATA=str(folder / "data"), TURNBOOK_PORT=str(port), TURNBOOK_GRPC_PORT="0",
                        TURNBOOK_ADMIN_KEY=self.key, JAVA_OPTS=f"-Xmx{heap} -XX:+ExitOnOutOfMemoryError")
        self.process = subprocess.Popen([LAUNCHER, "serve"], env=settings, stdout=sys.stderr)

    def await_start(self):
        while self.process.poll() is None:
            try:
                return self.call("/health")
            except OSError:
                time.sleep(0.2)
        sys.exit("The server did not start.")

    def open(self, path, body=None):
        headers = {"Authorization": "Bearer " + self.key, "Content-Type": "application/json"}
        while True:
            try:
                return self.http.open(urllib.request.Request(self.url + path, body, headers))
            except urllib.error.HTTPError as refusal:
                if refusal.code != 503:
                    sys.exit(f"{path} answered {refusal.code}: {refusal.read().decode()}")
                time.sleep(0.2)

    def call(self, path, body=None):
        with self.open(path, body) as answer:
            return json.load(answer)

    def close(self):
        self.process.terminate()
        self.process.wait()


def expect(what, found, wanted):
    if found != wanted:
        sys.exit(f"{what}: found {found}, expected {wanted}")


def ingest(server, files, spans):
    began = time.monotonic()
    with concurrent.futures.ThreadPoolExecutor(SENDERS) as senders:
        list(senders.map(lambda file: server.call("/v1/traces", file.read_bytes()), files))
    expect("Spans", server.call("/stats?consistent=true")["spans"], spans)
    return time.monotonic() - began


def export(server, form, file, steps):
    began = time.monotonic()
    with server.open(f"/export?table=steps&format={form}") as answer, file.open("wb") as saved:
        while chunk := answer.read(1 << 20):
            saved.write(chunk)
    seconds = time.monotonic() - began
    with file.open("rb") as saved:
        if form == "parquet":
            saved.seek(-4, os.SEEK_END)
            expect("The end of the Parquet file", saved.read(), b"PAR1")
        elif form == "csv":
            expect("CSV rows", sum(1 for _ in csv.DictReader(io.TextIOWrapper(saved, "utf-8-sig", newline=""))), steps)
        else:
            expect("NDJSON rows", sum(1 for _ in saved), steps)
    return seconds


def rebuild(server):
    began = time.monotonic()
    path = "/rebuilds/" + str(server.call("/rebuilds", b"")["id"])
    while (status := server.call(path))["state"] == "running":
        time.sleep(0.2)
    expect("The rebuild's state and changes", (status["state"], status["changed"]), ("ready", 0))
    return time.monotonic() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--spans", type=int, default=1_000_000, help="rounded up to whole chats (default: %(default)s)")
    parser.add_argument("--heap", default="512m", help="the server's -Xmx (default: %(default)s)")
    options = parser.parse_args()
    chats = max(1, math.ceil(options.spans / SPANS_PER_TURN / TURNS_PER_CHAT))
    spans, steps = (chats * TURNS_PER_CHAT * each for each in (SPANS_PER_TURN, STEPS_PER_TURN))
    print(f"{spans:,} spans in {chats:,} chats, -Xmx{options.heap}, {os.cpu_count()} cores", flush=True)
    with tempfile.TemporaryDirectory(prefix="turnbook-bench-") as name:
        folder = pathlib.Path(name)
        files = write_requests(folder, chats)
        with contextlib.closing(Server(folder, options.heap)) as server:
            server.await_start()
            live = ingest(server, files, spans)
            print(f"Live ingest: {live:.1f} s, {spans / live:,.0f} spans/s", flush=True)
            for file in files:
                file.unlink()
            for form in ("ndjson", "csv", "parquet"):
                file = folder / "steps"
                seconds = export(server, form, file, steps)
                print(f"Export of {steps:,} steps as {form}: {seconds:.1f} s, {file.stat().st_size / 1e6:,.1f} MB", flush=True)
            again = rebuild(server)
            print(f"Rebuild: {again:.1f} s, {spans / again:,.0f} spans/s, {live / again:.2f} times the speed of live ingest")


if __name__ == "__main__":
    main()
