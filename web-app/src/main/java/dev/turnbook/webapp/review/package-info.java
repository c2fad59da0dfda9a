/** Reviewing: the queue, a chat's review panel and notes, the label sets, and agreement. */
@NullMarked
package dev.turnbook.webapp.review;

import org.jspecify.annotations.NullMarked;
