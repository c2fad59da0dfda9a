/** The pages of traces that made no conversation. */
@NullMarked
package dev.turnbook.webapp.unlisted;

import org.jspecify.annotations.NullMarked;
