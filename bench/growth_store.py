"""Ingest and reads with some data stored, and with ten times as much."""

import concurrent.futures
import random
import statistics
import tempfile
import time

from harness import EPOCH_SECONDS, SPANS_PER_TURN, TURNS_PER_CHAT, expect, request, timed, turn, words

TARGET = 1.5
CHATS_PER_BLOCK, SMALL_BLOCKS, SENDERS, READS, WARM_UP_READS = 80, 25, 4, 300, 2000
SPANS_PER_BLOCK = CHATS_PER_BLOCK * TURNS_PER_CHAT * SPANS_PER_TURN
AGENTS, PAGE = 4, 20


def rare_word(chat):
    return "rare" + "".join(chr(ord("a") + int(digit)) for digit in str(chat))


class Blocks:
    """Whole chats, a request for each turn. They wait in a file, so that making them takes no time from the server."""

    def __init__(self, file, count):
        dice, self.file, self.sizes, self.sent = random.Random(1), file, [], 0
        for block in range(count):
            chats = range(block * CHATS_PER_BLOCK, (block + 1) * CHATS_PER_BLOCK)
            for index in range(TURNS_PER_CHAT):
                self.sizes.append(file.write(request(each for chat in chats for each in turn(
                    dice, f"stored-{chat}", (EPOCH_SECONDS + chat + index * 60) * 10**9,
                    question=words(dice, 15) + (" " + rare_word(chat) if index == 2 else ""),
                    root={"agent.name": f"agent-{chat % AGENTS}"}))))
        file.seek(0)

    def ingest(self, server, count):
        """Returns the seconds until the next blocks can all be read."""
        bodies = [self.file.read(size) for size in self.sizes[self.sent * TURNS_PER_CHAT:][:count * TURNS_PER_CHAT]]
        self.sent += count
        began = time.monotonic()
        with concurrent.futures.ThreadPoolExecutor(SENDERS) as senders:
            list(senders.map(server.send, bodies))
        expect("Spans", server.visible_spans(), self.sent * SPANS_PER_BLOCK)
        return time.monotonic() - began


def warm_up(server, blocks):
    """Runs ingest and the projection without storing more: the same spans again, and rebuilds that are dropped."""
    for _ in range(2):
        sent, blocks.sent = blocks.sent, 0
        blocks.file.seek(0)
        blocks.ingest(server, sent)
        server.open(server.rebuild(), method="DELETE").read()


def reads(server, chats, rounds):
    """The median seconds of each kind of read, over chats from all of the store."""
    dice, seconds = random.Random(rounds), ([], [], [])
    for _ in range(rounds):
        found = {}
        seconds[2].append(timed(lambda: found.update(server.call("/conversations?q=" + rare_word(dice.randrange(chats))))))
        expect("Chats with a rare word", len(found["items"]), 1)
        path = "/conversations/" + found["items"][0]["id"]
        seconds[0].append(timed(lambda: expect("Turns", len(server.call(path)["turns"]), TURNS_PER_CHAT)))
        path = f"/conversations?agentName=agent-{dice.randrange(AGENTS)}&failed=false&limit={PAGE}"
        seconds[1].append(timed(lambda: expect("Listed chats", len(server.call(path)["items"]), PAGE)))
    return [statistics.median(each) for each in seconds]


def measure(server, scale, table):
    """A store cannot shrink, so the small case comes first, after a warm-up."""
    probe = max(1, round(SMALL_BLOCKS * scale / 5))
    small, rounds = 5 * probe, max(20, round(READS * scale))
    with tempfile.TemporaryFile() as file:
        blocks, results = Blocks(file, 10 * small + probe), []
        # Ingest is timed over a stretch that has the size in its middle.
        for size in (small, 10 * small):
            while blocks.sent < size - probe:
                blocks.ingest(server, min(2 * probe, size - probe - blocks.sent))
            if size == small:
                warm_up(server, blocks)
            reads(server, blocks.sent * CHATS_PER_BLOCK, WARM_UP_READS if size == small else rounds)
            read = reads(server, blocks.sent * CHATS_PER_BLOCK, rounds + 1)
            results.append([blocks.ingest(server, 2 * probe) / (2 * probe * SPANS_PER_BLOCK) * 1000, *read])
    table.row(f"With about {small * SPANS_PER_BLOCK:,} spans stored, and {10 * small * SPANS_PER_BLOCK:,}")
    names = ("Ingest of 1,000 spans, until readable", "Reading a conversation", "A filtered list", "A search for a rare word")
    for name, *seconds in zip(names, *results):
        table.ratio("  " + name, *seconds, TARGET)
