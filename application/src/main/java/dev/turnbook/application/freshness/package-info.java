/** Makes reads wait for the writes that they must see. */
@NullMarked
package dev.turnbook.application.freshness;

import org.jspecify.annotations.NullMarked;
