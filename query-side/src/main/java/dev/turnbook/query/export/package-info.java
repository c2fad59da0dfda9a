/** Conversations as flat tables, and the file formats that they are written in. */
@NullMarked
package dev.turnbook.query.export;

import org.jspecify.annotations.NullMarked;
