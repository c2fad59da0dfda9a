/** What trace files would give, worked out with no server. */
@NullMarked
package dev.turnbook.application.inspect;

import org.jspecify.annotations.NullMarked;
