/** Trials: a judge's version run on past conversations, with nothing published. */
@NullMarked
package dev.turnbook.quality.trials;

import org.jspecify.annotations.NullMarked;
