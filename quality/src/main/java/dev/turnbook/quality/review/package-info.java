/** Review by people: the workspace's labels, queues, and how far two authors' scores agree. */
@NullMarked
package dev.turnbook.quality.review;

import org.jspecify.annotations.NullMarked;
