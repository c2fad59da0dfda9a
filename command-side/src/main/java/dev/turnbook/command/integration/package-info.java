/** A workspace's connections to providers, and the guarded way of calling them. */
@NullMarked
package dev.turnbook.command.integration;

import org.jspecify.annotations.NullMarked;
