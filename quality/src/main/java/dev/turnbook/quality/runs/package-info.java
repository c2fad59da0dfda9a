/**
 * Runs of suites. A runner elsewhere talks to the agent, and the server checks and keeps the
 * results.
 */
@NullMarked
package dev.turnbook.quality.runs;

import org.jspecify.annotations.NullMarked;
