/** Who a chat was with, and which agent held it where. */
@NullMarked
package dev.turnbook.reader.label;

import org.jspecify.annotations.NullMarked;
