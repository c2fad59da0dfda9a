/** Request bodies: their size limit and their compression. */
@NullMarked
package dev.turnbook.command.http.body;

import org.jspecify.annotations.NullMarked;
