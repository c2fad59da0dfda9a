/** What background work waits on. */
@NullMarked
package dev.turnbook.shared.work;

import org.jspecify.annotations.NullMarked;
