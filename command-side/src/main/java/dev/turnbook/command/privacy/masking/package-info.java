/**
 * Replaces personal data in spans and imports before anything is stored. Start at {@link Masking},
 * which gives a {@link Masker} for each request. {@link SensitiveTextFinder} decides what is
 * masked.
 */
@NullMarked
package dev.turnbook.command.privacy.masking;

import org.jspecify.annotations.NullMarked;
