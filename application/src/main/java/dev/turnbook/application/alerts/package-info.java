/** Rules on a workspace's figures, and the messages that say when one starts or ends. */
@NullMarked
package dev.turnbook.application.alerts;

import org.jspecify.annotations.NullMarked;
