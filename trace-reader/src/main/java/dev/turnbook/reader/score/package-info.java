/**
 * Reads the scores in {@code gen_ai.evaluation.*} ({@link Evaluation}), and tells an evaluator's
 * spans from the agent's ({@link Evaluators}).
 */
@NullMarked
package dev.turnbook.reader.score;

import org.jspecify.annotations.NullMarked;
