/**
 * What figures count. Each turn becomes a {@link Fact}, which counts in one {@link Series} or more
 * of each {@link Dimension}.
 */
@NullMarked
package dev.turnbook.query.figures.facts;

import org.jspecify.annotations.NullMarked;
