package dev.turnbook.cli.runner;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/** A message to the agent, as the server is told of it. An unanswered one has no reply. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Turn(String message, @Nullable String reply, @Nullable Long latencyMs) {}
