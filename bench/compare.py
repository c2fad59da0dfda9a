#!/usr/bin/env python3
"""Measures the CPU and disk that agent traffic takes until it can be queried, in Turnbook and in VictoriaTraces.

Usage: bench/compare.py [--victoria PROGRAM] [--live 1000] [--more]. It needs Linux, and only Python's standard library.
TURNBOOK_DATABASE_URL and TURNBOOK_MONGODB_URI, with TURNBOOK_SECRET_KEY, choose other engines, which must be empty.
Their own CPU and disk are not counted.
"""

import argparse
import concurrent.futures
import contextlib
import json
import os
import pathlib
import socket
import subprocess
import tempfile
import time
import urllib.parse
import urllib.request

import agent_traffic
import senders
from harness import JSON, PROTOBUF, Server, cpu_seconds, engine_settings, expect, timed

SENDERS, SETTLE_SECONDS, IMPORTED_CHATS = 4, 10, 500

# Unpaced, chats still overlap as they would at this rate.
SPANS_A_SECOND = 25


class Turnbook:
    def __init__(self, folder, options):
        self.server, self.via = Server(folder, options.heap, engine_settings()), options.via
        self.process, self.close, self.stored = self.server.process, self.server.close, self.server.visible_spans
        self.server.await_start()

    def send(self, body):
        if self.via != "grpc":
            self.server.open("/v1/traces", body, {"Content-Type": JSON if self.via == "json" else PROTOBUF}).read()
            return
        while (status := senders.export(self.server, body)) == 503:
            time.sleep(0.2)
        expect("The answer over gRPC", status, 200)


class VictoriaTraces:
    def __init__(self, folder, options):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.address = "127.0.0.1:%d" % probe.getsockname()[1]
        self.kind = JSON if options.via == "json" else PROTOBUF
        self.process = subprocess.Popen([options.victoria, "-httpListenAddr=" + self.address, f"-storageDataPath={folder}/data",
                                         "-retentionPeriod=100y"], stderr=subprocess.DEVNULL)
        while self.process.poll() is None:
            with contextlib.suppress(OSError):
                self.call("/health")
                return
            time.sleep(0.1)

    def call(self, path, body=None):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(urllib.request.Request(f"http://{self.address}{path}", body, {"Content-Type": self.kind})) as answer:
            return answer.read()

    def send(self, body):
        self.call("/insert/opentelemetry/v1/traces", body)

    def stored(self):
        return int(json.loads(self.call("/select/logsql/query?query=" + urllib.parse.quote("span_id:* | count() spans")))["spans"])

    def close(self):
        self.process.terminate()
        self.process.wait()


def deliver(store, load, total, pace):
    """Sends each body, when its last span ends if paced, and waits until the store has the total."""
    began = time.monotonic()

    def send(timed_body):
        second, body = timed_body
        time.sleep(max(0, began + second - time.monotonic()) if pace else 0)
        store.send(body)

    with concurrent.futures.ThreadPoolExecutor(SENDERS) as pool:
        list(pool.map(send, load))
    while (stored := store.stored()) < total and time.monotonic() - began < 3600:
        time.sleep(0.1)
    expect("Spans", stored, total)


def measure(store, folder, loads, counts, pace):
    deliver(store, loads[0], counts[0], False)
    before = cpu_seconds(store.process)
    seconds = timed(lambda: deliver(store, loads[1], sum(counts), pace))
    time.sleep(SETTLE_SECONDS)
    rate = counts[1] / (cpu_seconds(store.process) - before)
    disk = sum(file.stat().st_blocks * 512 for file in folder.rglob("*") if file.is_file()) / sum(counts)
    print(f"{type(store).__name__}: {rate:,.0f} spans per CPU-second, {counts[1] / seconds:,.0f} a second, {disk:,.0f} bytes a span", flush=True)


def time_other_work(server, spans):
    def drain(path):
        answer = server.open(path)
        return sum(map(len, iter(lambda: answer.read(1 << 20), b"")))

    def import_again(chat):
        server.call("/conversations", json.dumps({"externalId": chat["externalId"], "messages": chat["messages"]}).encode())

    print(f"Rebuild: {spans / timed(server.rebuild):,.0f} spans a second", flush=True)
    for table in ("turns", "steps"):
        began, size = time.monotonic(), drain(f"/export?table={table}&format=ndjson")
        print(f"Export of {table} as NDJSON: {spans / (time.monotonic() - began):,.0f} spans a second, {size / 1e6:,.0f} MB", flush=True)
    chats, listed = [], server.call(f"/conversations?limit={IMPORTED_CHATS}")["items"]
    seconds = timed(lambda: chats.extend(server.call("/conversations/" + each["id"]) for each in listed))
    print(f"Reading a whole chat: {seconds / len(chats) * 1000:.1f} ms")
    print(f"Importing its transcript: {timed(lambda: list(map(import_again, chats))) / len(chats) * 1000:.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--victoria", metavar="PROGRAM", help="a VictoriaTraces binary to compare with")
    parser.add_argument("--spans", type=int, default=120_000, help="half as many go first, unmeasured (default: %(default)s)")
    parser.add_argument("--dialect", choices=agent_traffic.DIALECTS, default="json-text", help="how model calls hold their messages")
    parser.add_argument("--via", choices=("protobuf", "json", "grpc"), default="protobuf", help="VictoriaTraces always gets HTTP")
    parser.add_argument("--live", type=int, metavar="RATE", help="send each span when it ends, at about so many a second")
    parser.add_argument("--heap", default="6g", help="Turnbook's -Xmx (default: %(default)s)")
    parser.add_argument("--more", action="store_true", help="also time a rebuild, exports, reads and imports")
    options = parser.parse_args()
    encode = agent_traffic.as_json if options.via == "json" else agent_traffic.as_protobuf
    loads, counts = [], []
    for name, count, rate in (("warm", options.spans // 2, SPANS_A_SECOND), ("chat", options.spans, options.live or SPANS_A_SECOND)):
        spans = agent_traffic.chats(name, count, agent_traffic.DIALECTS[options.dialect], rate)
        loads.append([((batch[-1].end - spans[0].end) / 1e9, encode(batch)) for batch in agent_traffic.batches(spans)])
        counts.append(len(spans))
    print(f"{counts[1]:,} spans of {sum(len(body) for _, body in loads[1]) // counts[1]:,} bytes, {os.cpu_count()} cores", flush=True)
    for kind in [VictoriaTraces] * bool(options.victoria) + [Turnbook]:
        with tempfile.TemporaryDirectory(prefix="turnbook-bench-") as name, contextlib.closing(kind(pathlib.Path(name), options)) as store:
            measure(store, pathlib.Path(name), loads, counts, options.live)
            if options.more and kind is Turnbook:
                time_other_work(store.server, sum(counts))


if __name__ == "__main__":
    main()
