package dev.turnbook.quality.suites;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.time.Instant;

/** A named list of cases, and how many it has. */
public record Suite(
    String id, @JsonIgnore String workspace, String name, int cases, Instant createdAt) {}
