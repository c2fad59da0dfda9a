/**
 * Why work did not go through: a {@link Refusal} is the caller's fault, an {@link Outage} a
 * store's, and an {@link OperatorError} the operator's. Background work tells them apart with
 * {@link Failures}.
 */
@NullMarked
package dev.turnbook.shared.failure;

import org.jspecify.annotations.NullMarked;
