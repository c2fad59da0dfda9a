package dev.turnbook.reader.dialect;

/** What a span stands for. */
public enum Activity {
  AGENT,
  MODEL,
  TOOL,
  RETRIEVAL,
  GUARDRAIL,
  /** Work that is no step of a turn and holds no messages, such as computing embeddings. */
  CHORE,
  /** Creating an agent. The span has no messages, but some senders run the agent inside it. */
  SETUP,
  /** A workflow, a request or anything else. It may carry the turn's messages. */
  OTHER
}
