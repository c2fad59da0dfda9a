/** What a caller is told of a failure, over any transport. */
@NullMarked
package dev.turnbook.infra.answer;

import org.jspecify.annotations.NullMarked;
