package dev.turnbook.reader.dialect;

/** What a span stands for. */
public enum Activity {
  AGENT,
  MODEL,
  TOOL,
  RETRIEVAL,
  GUARDRAIL,
  /** Work that is no step and whose text nobody said, such as computing embeddings. */
  CHORE,
  /** A workflow, a request or anything else. It may carry the turn's messages. */
  OTHER
}
