/** Checkpoints, evidence bundles, and the checks that find tampering. */
@NullMarked
package dev.turnbook.application.audit;

import org.jspecify.annotations.NullMarked;
