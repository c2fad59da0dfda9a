// A shop's agent with a bug: it says "I've refunded" without calling the refund tool.
// AGENT_VERSION=2 mends that. Rules stand in for a model, so it needs none.
// docs/guides/test-your-agent.md turns its bad chat into a test.
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { SpanStatusCode } from "@opentelemetry/api";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { resourceFromAttributes } from "@opentelemetry/resources";
import { BatchSpanProcessor, NodeTracerProvider } from "@opentelemetry/sdk-trace-node";

const {
  AGENT_VERSION = "1",
  AGENT_PORT = "8700",
  TURNBOOK_URL = "http://127.0.0.1:4318",
  TURNBOOK_INGEST_KEY,
} = process.env;

if (!TURNBOOK_INGEST_KEY) {
  console.error("Set TURNBOOK_INGEST_KEY to a Turnbook key with the scope ingest.");
  process.exit(1);
}

const exporter = new OTLPTraceExporter({
  url: new URL("/v1/traces", TURNBOOK_URL).href,
  headers: { Authorization: `Bearer ${TURNBOOK_INGEST_KEY}` },
});
const provider = new NodeTracerProvider({
  resource: resourceFromAttributes({ "service.name": "refund-agent" }),
  // A test waits for its traces, and the SDK's usual delay is five seconds.
  spanProcessors: [new BatchSpanProcessor(exporter, { scheduledDelayMillis: 200 })],
});
provider.register();
const tracer = provider.getTracer("refund-agent");

const tools = {
  get_order: ({ order }) => ({ order, status: "delivered", total: "$49.00" }),
  refund_order: ({ order }) => ({ order, refunded: true }),
};

function traced(name, attributes, work) {
  return tracer.startActiveSpan(name, { attributes }, (span) => {
    try {
      return work(span);
    } catch (error) {
      span.setStatus({ code: SpanStatusCode.ERROR, message: error.message });
      throw error;
    } finally {
      span.end();
    }
  });
}

function callTool(name, args) {
  const attributes = {
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": name,
    "gen_ai.tool.call.arguments": JSON.stringify(args),
  };
  return traced(`execute_tool ${name}`, attributes, (span) => {
    const result = tools[name](args);
    span.setAttribute("gen_ai.tool.call.result", JSON.stringify(result));
    return result;
  });
}

// Where a real agent would ask its model.
function decide(message, history) {
  const userTexts = [...history.filter(({ role }) => role === "user").map(({ content }) => content), message];
  const order = userTexts.join(" ").match(/\d{3,}/g)?.at(-1);
  if (!order) return "What is your order's number?";

  const { status, total } = callTool("get_order", { order });
  if (!/refund|money back/i.test(message)) return `Order ${order} was ${status}.`;

  if (AGENT_VERSION === "2") callTool("refund_order", { order });
  return `I've refunded ${total} for order ${order}.`;
}

const said = (role, content) => JSON.stringify([{ role, parts: [{ type: "text", content }] }]);

function takeTurn({ chat_id, test_result_id, message, history = [] }) {
  const attributes = {
    "gen_ai.operation.name": "invoke_agent",
    "gen_ai.agent.name": "refund-agent",
    "gen_ai.agent.version": AGENT_VERSION,
    "gen_ai.input.messages": said("user", message),
    // `turnbook test` sends test_result_id. As the chat id, it marks the trace as that test's.
    "gen_ai.conversation.id": test_result_id ?? chat_id ?? randomUUID(),
  };
  return traced("invoke_agent refund-agent", attributes, (span) => {
    const reply = decide(message, history);
    span.setAttribute("gen_ai.output.messages", said("assistant", reply));
    return reply;
  });
}

const server = createServer(async (request, response) => {
  const answer = (status, body) =>
    response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body) + "\n");

  if (request.method !== "POST") return answer(200, { version: AGENT_VERSION });
  try {
    const body = await json(request);
    if (typeof body.message !== "string") throw new Error("message must be a string");
    answer(200, { reply: takeTurn(body) });
  } catch (error) {
    answer(400, { error: error.message });
  }
});
server.listen(Number(AGENT_PORT), "127.0.0.1");

for (const signal of ["SIGINT", "SIGTERM"]) {
  process.once(signal, () => server.close(() => provider.shutdown()));
}
