/** The read model in MongoDB. */
@NullMarked
package dev.turnbook.query.readmodel.mongo;

import org.jspecify.annotations.NullMarked;
