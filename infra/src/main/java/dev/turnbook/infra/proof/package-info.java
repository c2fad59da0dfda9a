/** Checkpoints, evidence bundles, and the checks that find tampering. */
@NullMarked
package dev.turnbook.infra.proof;

import org.jspecify.annotations.NullMarked;
