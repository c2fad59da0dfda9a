/** The pages on which an admin sets a workspace up. */
@NullMarked
package dev.turnbook.webapp.settings;

import org.jspecify.annotations.NullMarked;
