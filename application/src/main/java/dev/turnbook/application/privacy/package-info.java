/** The routes of erasure, which find chats on the query side and erase them on the other. */
@NullMarked
package dev.turnbook.application.privacy;

import org.jspecify.annotations.NullMarked;
