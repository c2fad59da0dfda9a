/** Request bodies: their size limits, their compression, their memory and their JSON fields. */
@NullMarked
package dev.turnbook.command.http.body;

import org.jspecify.annotations.NullMarked;
