/** Users' content, which is stored beside the event log and never in it. */
@NullMarked
package dev.turnbook.shared.payload;

import org.jspecify.annotations.NullMarked;
