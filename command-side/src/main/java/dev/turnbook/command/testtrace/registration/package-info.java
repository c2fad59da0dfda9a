/** Registering a chat as a test, and lifting a test's marks. */
@NullMarked
package dev.turnbook.command.testtrace.registration;

import org.jspecify.annotations.NullMarked;
