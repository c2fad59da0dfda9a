/** Lists and retries the work that failed on its own. */
@NullMarked
package dev.turnbook.application.setaside;

import org.jspecify.annotations.NullMarked;
