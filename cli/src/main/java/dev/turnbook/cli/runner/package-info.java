/** Runs a suite against an agent, from a machine that can reach both the agent and the server. */
@NullMarked
package dev.turnbook.cli.runner;

import org.jspecify.annotations.NullMarked;
