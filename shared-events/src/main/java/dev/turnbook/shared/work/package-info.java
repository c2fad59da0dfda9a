/**
 * Tools for background work: {@link Jobs} to plan it, {@link WakeUp} to wait for it, and {@link
 * Heap} to bound its memory.
 */
@NullMarked
package dev.turnbook.shared.work;

import org.jspecify.annotations.NullMarked;
