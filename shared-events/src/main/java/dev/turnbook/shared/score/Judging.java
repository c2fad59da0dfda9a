package dev.turnbook.shared.score;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * How a model came to a score. Its JSON is a stored format.
 *
 * @param id the judge's
 * @param version the judge's
 * @param probability the chance with which the conversation was sampled
 * @param shortened how the conversation was cut to fit the model; absent if it was read whole
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Judging(
    String id, int version, String model, double probability, @Nullable String shortened) {}
