/** Judges: models that score whole conversations by a rubric, within a budget. */
@NullMarked
package dev.turnbook.quality.judges;

import org.jspecify.annotations.NullMarked;
