/** A workspace's connections to providers, and the guarded way of calling them. */
@NullMarked
package dev.turnbook.command.provider.integration;

import org.jspecify.annotations.NullMarked;
