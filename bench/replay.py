#!/usr/bin/env python3
"""Times live ingest, a rebuild and an export of the same spans, on a server of its own.

Usage: bench/replay.py [--spans N] [--heap 512m]. It needs only Python's standard library.
"""

import argparse
import concurrent.futures
import contextlib
import csv
import io
import math
import os
import pathlib
import random
import tempfile
import time

from harness import EPOCH_SECONDS, SPANS_PER_TURN, TURNS_PER_CHAT, Server, expect, request, turn

CHATS_PER_REQUEST, SENDERS = 85, 4
STEPS_PER_TURN = SPANS_PER_TURN - 1


def write_requests(folder, chats):
    """Made beforehand, so that making them takes no processor from the server."""
    dice, files = random.Random(1), []
    for first in range(0, chats, CHATS_PER_REQUEST):
        for index in range(TURNS_PER_CHAT):
            files.append(folder / f"request-{len(files)}.pb")
            files[-1].write_bytes(request(
                each for chat in range(first, min(chats, first + CHATS_PER_REQUEST))
                for each in turn(dice, f"chat-{chat}", (EPOCH_SECONDS + chat + index * 60) * 10**9)))
    return files


def ingest(server, files, spans):
    began = time.monotonic()
    with concurrent.futures.ThreadPoolExecutor(SENDERS) as senders:
        list(senders.map(lambda file: server.send(file.read_bytes()), files))
    expect("Spans", server.visible_spans(), spans)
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
    server.rebuild()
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
