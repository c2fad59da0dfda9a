"""What the benchmarks share: a server of their own, and spans to send it.

TURNBOOK_COMMAND replaces the launcher, as in "java -jar turnbook.jar".
"""

import http.client
import json
import os
import pathlib
import secrets
import shlex
import socket
import struct
import subprocess
import sys
import threading
import time

LAUNCHER = pathlib.Path(__file__).resolve().parent.parent / "turnbook"
ENGINE_SETTINGS = ("TURNBOOK_DATABASE_URL", "TURNBOOK_MONGODB_URI", "TURNBOOK_AXON_", "TURNBOOK_SECRET_KEY")
JSON, PROTOBUF = "application/json", "application/x-protobuf"
SPANS_PER_TURN, TURNS_PER_CHAT = 6, 5
EPOCH_SECONDS = 1_750_000_000
WORDS = ("order parcel refund invoice delivery address account payment late missing change cancel "
         "when where please thanks my the is not has been will arrive today Friday week number").split()


def expect(what, found, wanted):
    if found != wanted:
        sys.exit(f"{what}: found {found}, expected {wanted}")


def timed(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def cpu_seconds(process):
    user, system = pathlib.Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def engine_settings():
    """The engines that the environment names."""
    return {name: value for name, value in os.environ.items() if name.startswith(ENGINE_SETTINGS)}


def words(dice, count):
    return " ".join(dice.choices(WORDS, k=count))


def message(role, text):
    return {"role": role, "parts": [{"type": "text", "content": text}]}


def said(role, text):
    return json.dumps([message(role, text)])


def field(number, data):
    """A length-delimited protobuf field."""
    return varint(number << 3 | 2) + varint(len(data)) + data


def varint(value):
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + varint(value >> 7)


def attribute(key, value):
    return field(1, key.encode()) + field(2, b"\x18" + varint(value) if isinstance(value, int) else field(1, value.encode()))


def span(trace, number, parent, name, start, end, attributes, error=None):
    """An OTLP span as protobuf. Ids are numbers, a root's parent is 0, and times are nanoseconds."""
    return b"".join([
        field(1, trace.to_bytes(16, "big")), field(2, number.to_bytes(8, "big")),
        field(4, parent.to_bytes(8, "big")) if parent else b"", field(5, name.encode()),
        struct.pack("<BQBQ", 0x39, start, 0x41, end),
        *(field(9, attribute(key, value)) for key, value in attributes.items()),
        field(15, field(2, error.encode()) + b"\x18\x02") if error else b""])


def operation(trace, number, start, name, attributes):
    """A GenAI span. Number 1 is the root, which lasts a second, and the others are its children."""
    return span(trace, number, 0 if number == 1 else 1, name, start + number * 10**8,
                start + (10 if number == 1 else number + 1) * 10**8,
                {"gen_ai." + key: value for key, value in {"operation.name": name, **attributes}.items()})


def turn(dice, chat, start, question=None, answer=None, root=None):
    """A root with any further attributes, three model calls and two tool calls."""
    trace = dice.getrandbits(128)
    dialogue = {"input.messages": said("user", question or words(dice, 15)),
                "output.messages": said("assistant", answer or words(dice, 40))}
    spans = [operation(trace, 1, start, "invoke_agent", {"conversation.id": chat, **dialogue, **(root or {})})]
    for number in range(2, SPANS_PER_TURN + 1):
        if number % 2:
            spans.append(operation(trace, number, start, "execute_tool", {
                "tool.name": "check_order", "tool.call.arguments": json.dumps({"order": dice.getrandbits(24)}),
                "tool.call.result": json.dumps({"status": words(dice, 20)})}))
        else:
            spans.append(operation(trace, number, start, "chat", {
                "request.model": "model", "usage.input_tokens": 200, "usage.output_tokens": 50, **dialogue}))
    return spans


def request(spans):
    """The body of an OTLP export."""
    return field(1, field(2, b"".join(field(2, each) for each in spans)))


class Server:
    """Starts on loopback, with its data in the folder. It inherits no setting, so it uses only the engines given."""

    def __init__(self, folder, heap, settings=None):
        with socket.socket() as probe, socket.socket() as grpc_probe:
            probe.bind(("127.0.0.1", 0))
            grpc_probe.bind(("127.0.0.1", 0))
            self.port, self.grpc_port = probe.getsockname()[1], grpc_probe.getsockname()[1]
        self.url, self.key = f"http://127.0.0.1:{self.port}", secrets.token_hex(24)
        self.heap, self.connections = heap, threading.local()
        environment = {name: value for name, value in os.environ.items() if not name.startswith("TURNBOOK_")}
        options = f"-Xmx{heap} -XX:+ExitOnOutOfMemoryError"
        command = shlex.split(os.environ.get("TURNBOOK_COMMAND", ""))
        environment.update(settings or {}, TURNBOOK_DATA=str(folder / "data"), TURNBOOK_PORT=str(self.port),
                           TURNBOOK_GRPC_PORT=str(self.grpc_port), TURNBOOK_ADMIN_KEY=self.key)
        # Only the launcher reads JAVA_OPTS.
        environment["JDK_JAVA_OPTIONS" if command else "JAVA_OPTS"] = options
        self.started = time.monotonic()
        self.process = subprocess.Popen([*(command or [LAUNCHER]), "serve"], env=environment, stdout=sys.stderr)

    def await_start(self):
        """Returns the seconds from launch to the first healthy answer."""
        while self.process.poll() is None:
            try:
                self.call("/health")
                return time.monotonic() - self.started
            except OSError:
                time.sleep(0.05)
        sys.exit("The server did not start.")

    def exchange(self, path, body=None, headers=None, method=None):
        """Sends one request on this thread's connection. The answer must be read before the next."""
        headers = {"Authorization": "Bearer " + self.key, "Content-Type": JSON, **(headers or {})}
        if not hasattr(self.connections, "mine"):
            self.connections.mine = http.client.HTTPConnection("127.0.0.1", self.port)
        connection = self.connections.mine
        while True:
            kept_open = connection.sock is not None
            try:
                connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
                return connection.getresponse()
            except OSError:
                connection.close()
                if not kept_open:  # The server may have closed an idle connection.
                    raise

    def open(self, path, body=None, headers=None, method=None):
        """Tries again on 503, and stops the benchmark on any other refusal."""
        while (answer := self.exchange(path, body, headers, method)).status == 503:
            answer.read()
            time.sleep(0.2)
        if answer.status >= 400:
            sys.exit(f"{path} answered {answer.status}: {answer.read().decode()}")
        return answer

    def call(self, path, body=None):
        return json.load(self.open(path, body))

    def send(self, body):
        """Sends an OTLP export and waits for its acknowledgement."""
        self.open("/v1/traces", body, {"Content-Type": PROTOBUF}).read()

    def visible_spans(self):
        """Waits until everything acknowledged can be read."""
        return self.call("/stats?consistent=true")["spans"]

    def rebuild(self):
        """Projects everything again beside the read model, checks that nothing differs, and returns the rebuild's path."""
        path = "/rebuilds/" + str(self.call("/rebuilds", b"")["id"])
        while (status := self.call(path))["state"] == "running":
            time.sleep(0.2)
        expect("The rebuild's state and changes", (status["state"], status["changed"]), ("ready", 0))
        return path

    def close(self):
        self.process.terminate()
        self.process.wait()
