/** How lists are paged. */
@NullMarked
package dev.turnbook.query.paging;

import org.jspecify.annotations.NullMarked;
