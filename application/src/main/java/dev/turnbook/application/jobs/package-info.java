/** Work that goes on beside requests. */
@NullMarked
package dev.turnbook.application.jobs;

import org.jspecify.annotations.NullMarked;
