/** Replaces personal data in spans and imports before anything is stored. */
@NullMarked
package dev.turnbook.command.privacy.masking;

import org.jspecify.annotations.NullMarked;
