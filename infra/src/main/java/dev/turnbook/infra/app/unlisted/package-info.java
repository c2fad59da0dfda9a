/** The pages of traces that made no conversation. */
@NullMarked
package dev.turnbook.infra.app.unlisted;

import org.jspecify.annotations.NullMarked;
