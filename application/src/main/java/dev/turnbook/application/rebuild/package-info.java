/** Building the read model again beside the live one. */
@NullMarked
package dev.turnbook.application.rebuild;

import org.jspecify.annotations.NullMarked;
