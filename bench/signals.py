#!/usr/bin/env python3
"""Measures the signals and attention on chats whose outcome is known.

Usage: bench/signals.py FILE [--findings]

FILE is a JSON array as tau-bench writes it. Each item has OpenAI messages in `traj`, a `task_id`, and a `reward` that
is below 1 if the chat failed. Only the messages reach the server. `--findings` also prints each signal with its
messages, for checking whether it is true.
"""

import collections
import dataclasses
import json
import pathlib
import random
import sys
import tempfile

from harness import Server

RESAMPLES, TOP = 2000, 20


@dataclasses.dataclass
class Chat:
    task: int
    failed: bool
    length: int
    attention: float
    signals: list
    messages: list


def imported(server, number, item):
    body = {"externalId": f"chat-{number}", "format": "openai", "messages": item["traj"]}
    path = "/conversations/" + server.call("/conversations", json.dumps(body).encode())["id"]
    read = server.call(path + "?consistent=true")
    [summary] = server.call(f"/conversations?externalId=chat-{number}")["items"]
    return Chat(item["task_id"], item["reward"] < 1, len(item["traj"]), summary["attention"], read["signals"],
                read["messages"])


def auc(chats, rank):
    """The chance that a failed chat ranks above a good one, with ties as half. None without both."""
    failed = collections.Counter(rank(chat) for chat in chats if chat.failed)
    good = collections.Counter(rank(chat) for chat in chats if not chat.failed)
    wins = below = 0
    for value in sorted(failed.keys() | good.keys()):
        wins += failed[value] * (below + good[value] / 2)
        below += good[value]
    pairs = sum(failed.values()) * below
    return wins / pairs if pairs else None


def by_attention(chats):
    return auc(chats, lambda chat: chat.attention)


def by_length(chats):
    return auc(chats, lambda chat: chat.length)


def gain(chats):
    return None if by_length(chats) is None else by_attention(chats) - by_length(chats)


def with_interval(chats, measure):
    """A 95% bootstrap interval. It resamples tasks, since the chats of one task are alike."""
    if measure(chats) is None:
        return "-"
    tasks = collections.defaultdict(list)
    for chat in chats:
        tasks[chat.task].append(chat)
    dice, groups = random.Random(1), list(tasks.values())
    samples = ([chat for group in dice.choices(groups, k=len(groups)) for chat in group] for _ in range(RESAMPLES))
    values = sorted(value for value in map(measure, samples) if value is not None)
    return f"{measure(chats):.2f} ({values[len(values) // 40]:.2f} to {values[-1 - len(values) // 40]:.2f})"


def failures(chats):
    return f"{sum(chat.failed for chat in chats)} of {len(chats)}"


def print_tables(chats):
    splits = {"Even tasks": [chat for chat in chats if chat.task % 2 == 0],
              "Odd tasks": [chat for chat in chats if chat.task % 2], "All": chats}

    def table(title, rows):
        print(f"\n| {title} | {' | '.join(splits)} |\n|{'---|' * (len(splits) + 1)}")
        for name, cell in rows:
            print(f"| {name} | {' | '.join(cell(split) for split in splits.values())} |")

    def having(kind):
        return lambda split: failures([chat for chat in split if any(each["kind"] == kind for each in chat.signals)])

    kinds = sorted({signal["kind"] for chat in chats for signal in chat.signals})
    table("Failed, of the chats with", [
        *((f"`{kind}`", having(kind)) for kind in kinds),
        ("No signal", lambda split: failures([chat for chat in split if not chat.signals])),
        ("Any or none", failures)])
    table("Ranking", [
        ("AUC of attention", lambda split: with_interval(split, by_attention)),
        ("AUC of length in messages", lambda split: with_interval(split, by_length)),
        ("The difference", lambda split: with_interval(split, gain)),
        (f"Failed, of the first {TOP} by attention",
         lambda split: failures(sorted(split, key=lambda chat: -chat.attention)[:TOP])),
        (f"Failed, of the first {TOP} by length",
         lambda split: failures(sorted(split, key=lambda chat: -chat.length)[:TOP]))])


def print_findings(chats):
    for number, chat in enumerate(chats):
        for signal in chat.signals:
            print(f"{signal['kind']} in chat {number}, task {chat.task}: {signal['detail']}")
            for index in signal["messageIndexes"]:
                print(f"  {index}: {json.dumps(chat.messages[index]['parts'], ensure_ascii=False)[:500]}")


def main():
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["--findings"]) or not pathlib.Path(sys.argv[1]).is_file():
        sys.exit(__doc__)
    items = json.loads(pathlib.Path(sys.argv[1]).read_text())
    with tempfile.TemporaryDirectory() as folder:
        server = Server(pathlib.Path(folder), "512m")
        try:
            server.await_start()
            chats = [imported(server, number, item) for number, item in enumerate(items)]
        finally:
            server.close()
    if sys.argv[2:]:
        print_findings(chats)
    print_tables(chats)


if __name__ == "__main__":
    main()
