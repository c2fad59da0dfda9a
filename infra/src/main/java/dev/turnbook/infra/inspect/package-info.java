/** What trace files would give, worked out with no server. */
@NullMarked
package dev.turnbook.infra.inspect;

import org.jspecify.annotations.NullMarked;
