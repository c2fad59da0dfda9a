/** What models tell of many conversations on request: an issue's cause, and topics. */
@NullMarked
package dev.turnbook.quality.insights;

import org.jspecify.annotations.NullMarked;
