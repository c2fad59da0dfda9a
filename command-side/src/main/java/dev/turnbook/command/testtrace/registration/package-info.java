/**
 * The routes that register a chat as a test, and lift a test's marks. Start at {@link
 * TestRegistry}.
 */
@NullMarked
package dev.turnbook.command.testtrace.registration;

import org.jspecify.annotations.NullMarked;
