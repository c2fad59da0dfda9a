package dev.turnbook.application.audit;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * What a check of the stores found. After a finding, the counts cover what was checked before it.
 *
 * @param waiting conversations that lack payloads while commands that may explain it are on their
 *     way to Axon Server
 * @param behind conversations whose latest events the read model has yet to show
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Verdict(
    boolean ok,
    long events,
    long conversations,
    long payloads,
    long checkpoints,
    long waiting,
    long behind,
    @Nullable Finding broken) {}
