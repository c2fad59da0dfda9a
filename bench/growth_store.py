"""Ingest and reads with some data stored, and with ten times as much."""

import concurrent.futures
import contextlib
import pathlib
import random
import statistics
import tempfile
import time

from harness import EPOCH_SECONDS, SPANS_PER_TURN, TURNS_PER_CHAT, Server, expect, request, timed, turn, words

TARGET = 1.5
CHATS_PER_BLOCK, SMALL_BLOCKS, SENDERS, READS, WARM_UP_READS = 80, 50, 4, 1000, 2000
FILL_BLOCKS, STRETCHES = 10, 8
SPANS_PER_BLOCK = CHATS_PER_BLOCK * TURNS_PER_CHAT * SPANS_PER_TURN
AGENTS, PAGE = 4, 20


def rare_word(chat):
    return "rare" + "".join(chr(ord("a") + int(digit)) for digit in str(chat))


class Blocks:
    """Whole chats, a request for each turn. They wait in a file, so that making them takes no time from a server."""

    def __init__(self, file, count):
        dice, self.file, self.offsets = random.Random(1), file, [0]
        for block in range(count):
            chats = range(block * CHATS_PER_BLOCK, (block + 1) * CHATS_PER_BLOCK)
            for index in range(TURNS_PER_CHAT):
                file.write(request(each for chat in chats for each in turn(
                    dice, f"stored-{chat}", (EPOCH_SECONDS + chat + index * 60) * 10**9,
                    question=words(dice, 15) + (" " + rare_word(chat) if index == 2 else ""),
                    root={"agent.name": f"agent-{chat % AGENTS}"})))
                self.offsets.append(file.tell())

    def bodies(self, first, count):
        offsets = self.offsets[first * TURNS_PER_CHAT:(first + count) * TURNS_PER_CHAT + 1]
        self.file.seek(offsets[0])
        return [self.file.read(end - start) for start, end in zip(offsets, offsets[1:])]


class Store:
    """A server with the first blocks."""

    def __init__(self, server, blocks):
        self.server, self.blocks, self.stored, self.dice = server, blocks, 0, random.Random(1)

    def send(self, first, count):
        """Returns the seconds until the blocks can all be read."""
        bodies = self.blocks.bodies(first, count)
        self.stored = max(self.stored, first + count)
        began = time.monotonic()
        with concurrent.futures.ThreadPoolExecutor(SENDERS) as senders:
            list(senders.map(self.server.send, bodies))
        expect("Spans", self.server.visible_spans(), self.stored * SPANS_PER_BLOCK)
        return time.monotonic() - began

    def fill(self, size):
        while self.stored < size:
            self.send(self.stored, min(FILL_BLOCKS, size - self.stored))

    def warm_up(self):
        """Runs ingest and the projection without storing more: the same spans again, and rebuilds that are dropped."""
        for _ in range(2):
            self.send(0, self.stored)
            self.server.open(self.server.rebuild(), method="DELETE").read()

    def reads(self):
        """The seconds of each kind of read, for a chat from anywhere in the store."""
        call, found = self.server.call, {}
        word = rare_word(self.dice.randrange(self.stored * CHATS_PER_BLOCK))
        search = timed(lambda: found.update(call("/conversations?q=" + word)))
        expect("Chats with a rare word", len(found["items"]), 1)
        chat = "/conversations/" + found["items"][0]["id"]
        page = f"/conversations?agentName=agent-{self.dice.randrange(AGENTS)}&failed=false&limit={PAGE}"
        return (timed(lambda: expect("Turns", len(call(chat)["turns"]), TURNS_PER_CHAT)),
                timed(lambda: expect("Listed chats", len(call(page)["items"]), PAGE)), search)


def compare(small, large, size, rounds, table):
    """The stores take turns, so that a machine whose speed drifts treats both alike."""
    stretch = max(1, size // 12)
    # Ingest is timed over stretches that have the size in their middle.
    large.fill(10 * size - STRETCHES * stretch // 2)
    small.fill(size - STRETCHES * stretch // 2)
    small.warm_up()
    reads = [(small.reads(), large.reads()) for _ in range(WARM_UP_READS + rounds)][WARM_UP_READS:]
    ingests = [[store.send(store.stored, stretch) for store in (small, large)] for _ in range(STRETCHES)]
    table.row(f"With about {size * SPANS_PER_BLOCK:,} spans stored, and {10 * size * SPANS_PER_BLOCK:,}")
    thousands = STRETCHES * stretch * SPANS_PER_BLOCK / 1000
    table.ratio("  Ingest of 1,000 spans, until readable", *(sum(each) / thousands for each in zip(*ingests)), TARGET)
    for kind, name in enumerate(("Reading a conversation", "A filtered list", "A search for a rare word")):
        table.ratio("  " + name, *(statistics.median(read[kind] for read in each) for each in zip(*reads)), TARGET)


def measure(server, scale, table):
    """The given server becomes the large store."""
    size = max(STRETCHES, round(SMALL_BLOCKS * scale))
    with tempfile.TemporaryFile() as file, tempfile.TemporaryDirectory(prefix="turnbook-bench-") as folder:
        blocks = Blocks(file, 11 * size)
        with contextlib.closing(Server(pathlib.Path(folder), server.heap)) as other:
            other.await_start()
            compare(Store(other, blocks), Store(server, blocks), size, max(20, round(READS * scale)), table)
