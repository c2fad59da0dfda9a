/**
 * Tools for background threads: {@link WakeUp} to wait for work, and {@link Heap} to bound memory.
 */
@NullMarked
package dev.turnbook.shared.work;

import org.jspecify.annotations.NullMarked;
