/** The page that lists conversations. */
@NullMarked
package dev.turnbook.infra.app.list;

import org.jspecify.annotations.NullMarked;
