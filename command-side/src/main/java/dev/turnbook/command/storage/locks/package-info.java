/**
 * Locks that keep write transactions apart, where the database lets them overlap. Requests write
 * through {@link LogWriteQueue}, and {@link WriteLocks} lists the locks in their order.
 */
@NullMarked
package dev.turnbook.command.storage.locks;

import org.jspecify.annotations.NullMarked;
