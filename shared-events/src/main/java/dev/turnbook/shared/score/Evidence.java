package dev.turnbook.shared.score;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * Words that a model pointed to, as the conversation has them. Its JSON is a stored format.
 *
 * @param messageIndex absent for a step that no message shows, and for the instructions
 * @param traceId with {@code spanId}, the step that has the words
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Evidence(
    @Nullable Integer messageIndex,
    String quote,
    @Nullable String traceId,
    @Nullable String spanId) {}
