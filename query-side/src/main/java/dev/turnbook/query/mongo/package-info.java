/** The read model in MongoDB. */
@NullMarked
package dev.turnbook.query.mongo;

import org.jspecify.annotations.NullMarked;
