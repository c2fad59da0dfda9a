/**
 * Deletes content by age, as each workspace's {@link RetentionPolicy} says. Start at {@link
 * Expiry}.
 */
@NullMarked
package dev.turnbook.command.privacy.retention;

import org.jspecify.annotations.NullMarked;
