/** The pages about a whole workspace: figures, charts and failure groups. */
@NullMarked
package dev.turnbook.webapp.overview;

import org.jspecify.annotations.NullMarked;
