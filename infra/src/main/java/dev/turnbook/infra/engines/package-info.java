/** Chooses the engines that the settings name, and checks that they fit the stored data. */
@NullMarked
package dev.turnbook.infra.engines;

import org.jspecify.annotations.NullMarked;
