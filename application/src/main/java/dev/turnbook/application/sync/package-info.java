/** The change feed's route, and the webhooks that push it. */
@NullMarked
package dev.turnbook.application.sync;

import org.jspecify.annotations.NullMarked;
