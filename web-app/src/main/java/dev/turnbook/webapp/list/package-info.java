/** The page that lists conversations. */
@NullMarked
package dev.turnbook.webapp.list;

import org.jspecify.annotations.NullMarked;
