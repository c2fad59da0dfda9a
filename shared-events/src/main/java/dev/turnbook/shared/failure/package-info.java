/** Why a request or a background step did not go through. */
@NullMarked
package dev.turnbook.shared.failure;

import org.jspecify.annotations.NullMarked;
