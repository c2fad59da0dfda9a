package dev.turnbook.application.jobs;

import dev.turnbook.shared.work.Jobs;
import java.time.Instant;

/**
 * A job as its handler gets it.
 *
 * @param plannedAt when it was last planned
 * @param failures the runs that have failed in a row
 * @param state what the last run kept, or empty; never user content
 */
public record Job(Jobs.Key key, Instant plannedAt, Instant dueAt, int failures, String state) {}
