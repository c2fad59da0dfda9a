/** Reads `gen_ai.evaluation.*`, and tells an evaluator's spans from the agent's. */
@NullMarked
package dev.turnbook.reader.score;

import org.jspecify.annotations.NullMarked;
