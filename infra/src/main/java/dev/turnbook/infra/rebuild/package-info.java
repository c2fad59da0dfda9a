/** Building the read model again beside the live one. */
@NullMarked
package dev.turnbook.infra.rebuild;

import org.jspecify.annotations.NullMarked;
