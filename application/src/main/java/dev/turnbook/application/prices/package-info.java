/** Keeps each workspace's own prices, on top of those that Turnbook ships. */
@NullMarked
package dev.turnbook.application.prices;

import org.jspecify.annotations.NullMarked;
