/** Replacing the secret key, which touches every feature that derives a key from it. */
@NullMarked
package dev.turnbook.application.access.rotation;

import org.jspecify.annotations.NullMarked;
