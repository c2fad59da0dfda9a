/** The process's settings, and the folder that it owns. */
@NullMarked
package dev.turnbook.application.settings;

import org.jspecify.annotations.NullMarked;
